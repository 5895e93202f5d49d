#include "report/analysis/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"
#include "ground/results/words.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

using Sentences = std::vector<std::string>;

// "3.20× as fast as b", "1.50× slower than b" or "tied with b".
std::string compared(const Row& a, const Row& b, std::string_view b_name) {
  if (is_tie(a, b)) return fmt::format("tied with {}", b_name);
  const double lead = time_of(b) / time_of(a);
  return lead > 1 ? fmt::format("{} as fast as {}", ratio_text(lead), b_name)
                  : fmt::format("{} slower than {}", ratio_text(1 / lead), b_name);
}

Sentences wrong_answers(const Study& study) {
  std::map<std::string, std::vector<const Row*>> by_method;
  for (const Curve& variant : study.variants) {
    for (const auto* rows : {&variant.rows, &variant.searched}) {
      for (const Row* row : *rows) {
        if (row->status == Status::wrong) by_method[variant.method].push_back(row);
      }
    }
  }
  Sentences sentences;
  for (const auto& [method, rows] : by_method) {
    const Row& first = *rows.front();
    sentences.push_back(
        fmt::format("{} gave a wrong answer in {}, first at {}{}{}. Those times are left out.",
                    method, plural(rows.size(), "row"), study.count_phrase(first.key.n),
                    first.note.empty() ? "" : ": ", first.note));
  }
  return sentences;
}

Sentences winners(const Study& study) {
  const bool is_contest = std::any_of(study.counts.begin(), study.counts.end(), [&](auto n) {
    return ranking(study, n, competes).size() > 1;
  });
  if (!is_contest) return {};
  Sentences ranges;
  for (const Reign& reign : reigns(study)) {
    std::string text = list_text(reign.winners) + (reign.winners.size() > 1 ? " tie" : "");
    text += reign.first == reign.last
                ? " at " + count_text(reign.first)
                : fmt::format(" from {} to {}", count_text(reign.first), count_text(reign.last));
    if (!reign.partly_tied.empty()) {
      text += fmt::format(" (tied in places with {})", list_text(reign.partly_tied));
    }
    ranges.push_back(text);
  }
  return {io::join(ranges, "; ") + "."};
}

std::string crossover_sentence(const Study& study, const Crossover& point) {
  const std::string& rival = point.rival->method;
  const std::string measured = study.count_phrase(static_cast<std::uint64_t>(point.n));
  if (point.kind == Crossover::below_range) {
    return fmt::format("{} is ahead already at {}, the fewest measured.", rival, measured);
  }
  if (point.kind == Crossover::above_range) {
    return fmt::format("{} has not overtaken it by {}.", rival, measured);
  }
  return fmt::format("{} takes over at about {} {}s.", rival, rough_count_text(point.n),
                     study.unit());
}

Sentences all_pairs(const Study& study) {
  const std::vector<Crossover> points = crossovers(study);
  if (points.empty()) return {};
  const Crossover* subject = &points.front();
  Sentences sentences{crossover_sentence(study, *subject)};
  for (const Crossover& point : points) {
    if (&point == subject || point.rival->method != "grid") continue;
    subject = &point;
    sentences.push_back(crossover_sentence(study, point));
  }
  const std::uint64_t n = last_shared_count(*subject->all_pairs, *subject->rival);
  const Row& slow = *subject->all_pairs->at(n);
  sentences.push_back(fmt::format("At {} it is {}.", count_text(n),
                                  compared(*subject->rival->at(n), slow, slow.key.method)));
  return sentences;
}

std::string_view slow_frame_name(const Row& row) {
  if (row.steady_max_ms) return "slowest";
  if (row.p99_ms) return "p99";
  return row.max_ms ? "slowest" : "mean";
}

// "4,200 enemies and 1 boss"
std::string groups_text(const Row& row) {
  Sentences parts;
  for (const std::string_view word : split_words(row.groups)) {
    const std::string group(word.substr(0, word.find('=')));
    const auto count = io::parse_unsigned(param(row.groups, group).value_or(""));
    parts.push_back(count_text(count.value_or(0)) + " " + group);
  }
  return list_text(parts);
}

std::string capacity_sentence(const Study& study, const Capacity& best) {
  const std::string who = fmt::format("{} on {}", best.curve->method,
                                      plural(static_cast<unsigned>(best.curve->threads), "thread"));
  const std::string budget = time_text(study.budget_ms);
  const Row& row = best.fits != nullptr ? *best.fits : *best.exceeds;
  const std::string frame =
      fmt::format("{} {} {}", slow_frame_name(row), study.is_kernel() ? "batch" : "frame",
                  time_text(slow_frame_ms(row).value_or(0)));
  const std::string count = study.count_phrase(row.key.n);
  if (best.fits == nullptr) {
    return fmt::format("Even {} do not fit {} with {} ({}).", count, budget, who, frame);
  }
  const std::string groups = groups_text(row);
  const std::string by_group = groups.empty() ? "" : " That is " + groups + ".";
  std::string rest;
  if (best.exceeds == nullptr) {
    rest = ", the most measured";
  } else if (best.estimate) {
    rest = fmt::format("; the limit is near {}", rough_count_text(*best.estimate));
  } else if (row.budget_search) {
    rest = ", found by search";
  }
  return fmt::format("{} fits {} in {} ({}){}.{}", who, count, budget, frame, rest, by_group);
}

Sentences budget(const Study& study) {
  Sentences sentences;
  for (const auto* curves : {&study.curves, &study.threaded}) {
    const Capacity best = best_capacity(*curves, study.budget_ms);
    if (best.curve != nullptr) sentences.push_back(capacity_sentence(study, best));
  }
  return sentences;
}

Sentences noise(const Study& study) {
  if (!best_capacity(study.curves, study.budget_ms).is_noisy(study.budget_ms)) return {};
  return {
      "The machine was too busy to find the limit: near it, the same frames often took over 1.5 "
      "times their best. Close other programs, or run again with --repetitions 15."};
}

Sentences slow_frames(const Study& study) {
  const Row* row = featured_row(study);
  if (study.is_kernel() || row == nullptr || !row->steady_max_ms) return {};
  std::string which;
  if (!row->frames_ms.empty()) {
    const auto slowest = std::max_element(row->frames_ms.begin(), row->frames_ms.end());
    which =
        fmt::format(", frame {},",
                    row->frame_numbers[static_cast<std::size_t>(slowest - row->frames_ms.begin())]);
  }
  const bool was_repeated = row->samples_ms.size() > 1;
  Sentences sentences{fmt::format("At {}{}, {}'s mean frame takes {}, and its slowest{} takes {}.",
                                  study.count_phrase(row->key.n),
                                  was_repeated ? ", with each frame at its fastest repetition" : "",
                                  row->key.method, time_text(row->steady_ms.value_or(0)), which,
                                  time_text(*row->steady_max_ms))};
  if (!was_repeated) {
    sentences.emplace_back("One repetition cannot tell whether the machine disturbed it.");
  } else if (row->max_ms > 1.5 * *row->steady_max_ms) {
    sentences.push_back(
        fmt::format("A frame of {} did not recur, so it is put down to the machine.",
                    time_text(row->max_ms.value_or(0))));
  }
  return sentences;
}

std::string rival_name(const Row& row) {
  if (does_more(row)) return row.key.method + " (which does more)";
  return row.key.method + (row.status == Status::inexact ? " (inexact)" : "");
}

// Our fastest method against the fastest rivals, at the largest count that has them all.
Sentences leads(const Study& study) {
  const std::uint64_t n = focus_count(study);
  const Row* ours = fastest(study, n, is_ours);
  const Row* rival = fastest(study, n, is_rival);
  if (ours == nullptr || rival == nullptr) return {};
  Sentences sentences{fmt::format("At {}, {} is {}, the fastest rival of any kind.",
                                  study.count_phrase(n), ours->key.method,
                                  compared(*ours, *rival, rival_name(*rival)))};
  const Row* peer = fastest(study, n, is_peer);
  if (peer == nullptr) return sentences;
  const std::string version = peer->version.empty() ? "" : " (" + peer->version + ")";
  if (peer == rival) {
    sentences.push_back(fmt::format("That is also the fastest other library{}.", version));
  } else {
    sentences.push_back(fmt::format("It is {}, the fastest other library{}.",
                                    compared(*ours, *peer, rival_name(*peer)), version));
  }
  return sentences;
}

// The counts at which the fastest of `rivals` clearly beats the fastest of `subjects`, by winner.
Sentences defeats(const Study& study, const RowFilter& subjects, std::string_view subject_name,
                  const RowFilter& rivals) {
  std::map<std::string, Sentences> margins;
  for (const std::uint64_t n : study.counts) {
    const Row* subject = fastest(study, n, subjects);
    const Row* rival = fastest(study, n, rivals);
    if (subject == nullptr || rival == nullptr || !is_clearly_faster(*rival, *subject)) continue;
    margins[rival_name(*rival)].push_back(
        fmt::format("{} at {}", ratio_text(time_of(*subject) / time_of(*rival)), count_text(n)));
  }
  Sentences sentences;
  for (const auto& [winner, list] : margins) {
    sentences.push_back(fmt::format("{} beats {} by {}.", winner, subject_name, list_text(list)));
  }
  return sentences;
}

Sentences losses(const Study& study) { return defeats(study, is_ours, "graze's best", is_rival); }

Sentences auto_choice(const Study& study) {
  const auto is_auto = [](const Row& row) { return row.key.method == "auto"; };
  return defeats(study, is_auto, "auto", is_ours);
}

Sentences cell_sizes(const Study& study) {
  Sentences sentences;
  for (const Curve& curve : study.curves) {
    const std::optional<CellSweep> sweep = cell_sweep(study, curve);
    if (!sweep) continue;
    const auto size = [](const Row* row) { return number_text(asked_cell_size(*row).value_or(0)); };
    Sentences tied;
    for (const Row* row : sweep->sized) {
      if (row != sweep->best && is_tie(*row, *sweep->best)) tied.push_back(size(row));
    }
    sentences.push_back(fmt::format("The best size tried for {} at {} is {}{}.", curve.method,
                                    study.count_phrase(sweep->best->key.n), size(sweep->best),
                                    tied.empty() ? "" : ", tied with " + list_text(tied)));
    if (sweep->automatic == nullptr) continue;
    const auto chosen = io::parse_double(param(sweep->automatic->chosen, "cell_size").value_or(""));
    sentences.push_back(fmt::format("Its own choice{} is {}.",
                                    chosen ? ", " + number_text(*chosen) + "," : "",
                                    compared(*sweep->automatic, *sweep->best, "that")));
  }
  return sentences;
}

Sentences shortcuts(const Study& study) {
  const std::uint64_t n = focus_count(study);
  const Row* exact = fastest(study, n, competes);
  Sentences sentences;
  for (const Row* row :
       ranking(study, n, [](const Row& any) { return any.role == Role::shortcut; })) {
    const std::string speed =
        exact == nullptr ? "" : "is " + compared(*row, *exact, exact->key.method) + " and ";
    sentences.push_back(fmt::format("{}{} {}{}.",
                                    sentences.empty() ? "At " + study.count_phrase(n) + ", " : "",
                                    row->key.method, speed, mistakes_text(*row)));
  }
  return sentences;
}

// "push-apart (iterations=8) takes 1.20 ms, with overlaps up to 0.210"
std::string firmness_text(const Row& row) {
  std::string details = row.key.params;
  if (!row.version.empty()) details += (details.empty() ? "" : "; ") + row.version;
  return fmt::format("{}{} takes {}, with overlaps up to {:.3f}{}", row.key.method,
                     details.empty() ? "" : " (" + details + ")", time_text(time_of(row)),
                     row.deepest_overlap.value_or(0),
                     row.status == Status::inexact ? ", and lets a body into a wall" : "");
}

Sentences overlaps(const Study& study) {
  const std::uint64_t n = overlap_count(study);
  if (n == 0) return {};
  Sentences parts;
  for (const Row* row : ranking(study, n, is_timed)) parts.push_back(firmness_text(*row));
  Sentences sentences{fmt::format("The scenario allows {:g} diameters. At {}, {}.",
                                  study.allowed_overlap.value_or(0), study.count_phrase(n),
                                  io::join(parts, "; "))};
  for (const std::uint64_t count : study.counts) {
    const Row* ours = fastest(study, count, is_ours);
    if (ours == nullptr || ours->deepest_overlap <= study.allowed_overlap) continue;
    sentences.push_back(fmt::format("{} is first too soft at {}, with {:.3f}; try more --substeps.",
                                    ours->key.method, count_text(count),
                                    ours->deepest_overlap.value_or(0)));
    break;
  }
  return sentences;
}

// A whole frame by kind of call, the dearest first.
Sentences calls(const Study& study) {
  const Row* row = featured_row(study);
  if (row == nullptr || !row->walk_ms) return {};
  std::multimap<double, const char*, std::greater<>> kinds;
  for (const auto& [ms, kind] : {std::pair{row->response_ms, "step"},
                                 {row->walk_ms, "move_and_slide"},
                                 {row->query_ms, "rays and queries"},
                                 {row->contact_ms, "events"},
                                 {row->update_ms, "changes"},
                                 {row->snapshot_ms, "snapshot"},
                                 {row->restore_ms, "restore"}}) {
    if (ms > time_of(*row) / 200) kinds.emplace(ms.value_or(0), kind);
  }
  Sentences parts;
  for (const auto& [ms, kind] : kinds)
    parts.push_back(fmt::format("{} for {}", time_text(ms), kind));
  return {
      fmt::format("At {}, a frame takes {}.", study.count_phrase(row->key.n), list_text(parts))};
}

// A frame that goes back k makes one restore, k snapshots and k + 1 steps.
Sentences rollback(const Study& study) {
  Sentences ratios;
  for (const std::uint64_t n : study.counts) {
    const Row* row = fastest(study, n, [](const Row& any) { return any.response_ms > 0.0; });
    if (row == nullptr) continue;
    const double k = io::parse_double(param(row->chosen, "rollback").value_or("")).value_or(0);
    if (!(k >= 1)) continue;
    const double both = row->snapshot_ms.value_or(0) / k + row->restore_ms.value_or(0);
    const double step = row->response_ms.value_or(1) / (k + 1);
    ratios.push_back(fmt::format("{} at {}", ratio_text(both / step), count_text(n)));
  }
  if (ratios.empty()) return {};
  return {
      fmt::format("A snapshot and a restore together, beside one step: {}.", list_text(ratios))};
}

Sentences limit(const Study& study) {
  const std::uint64_t n = focus_count(study);
  const Row* floor = fastest(study, n, [](const Row& row) { return row.role == Role::limit; });
  const Row* best = fastest(study, n, competes);
  if (floor == nullptr || best == nullptr) return {};
  return {fmt::format("At {}, {} takes {} the time of {}, which only reads boxes and writes pairs.",
                      study.count_phrase(n), best->key.method,
                      ratio_text(time_of(*best) / time_of(*floor)), floor->key.method)};
}

}  // namespace

std::vector<Finding> verdict(const Study& study) {
  std::vector<Finding> findings;
  const auto add = [&](const char* topic, const Sentences& sentences, bool is_warning = false) {
    if (sentences.empty()) return;
    findings.push_back({topic, io::join(sentences, " "), is_warning});
  };
  add("Wrong", wrong_answers(study), true);
  add("Fastest", winners(study));
  add("Lead", leads(study));
  add("Overlap", overlaps(study));
  add("Calls", calls(study));
  add("Rollback", rollback(study));
  add("All-pairs", all_pairs(study));
  add("Frames", slow_frames(study));
  add("Cell size", cell_sizes(study));
  add("We lose", losses(study), true);
  add("Auto", auto_choice(study));
  add("Shortcuts", shortcuts(study));
  add("Limit", limit(study));
  add("Budget", budget(study));
  add("Noise", noise(study), true);
  if (findings.empty()) add("No verdict", {"No exact method was timed."});
  if (!study.includes().empty()) findings.insert(findings.begin(), {"Timed", study.includes()});
  return findings;
}

std::string interval_name(std::size_t repetitions) {
  if (repetitions >= fewest_for_confidence) return "95% interval of the median";
  return "range of " + plural(repetitions, "repetition");
}

std::string rough_count_text(double n) {
  const double step = std::max(1.0, std::pow(10.0, std::floor(std::log10(n)) - 1));
  return amount_text(std::round(n / step) * step);
}

std::string capacity_text(const Capacity& capacity) {
  if (capacity.fits == nullptr) {
    return capacity.exceeds == nullptr ? "" : "< " + count_text(capacity.exceeds->key.n);
  }
  const std::string count = count_text(capacity.fits->key.n);
  if (capacity.estimate) return count + " (~" + rough_count_text(*capacity.estimate) + ")";
  return (capacity.exceeds == nullptr ? "≥ " : "") + count;
}

std::string crossover_text(const Crossover& crossover) {
  if (crossover.kind == Crossover::within_range) return "~" + rough_count_text(crossover.n);
  return (crossover.kind == Crossover::below_range ? "< " : "> ") + amount_text(crossover.n);
}

std::string mistakes_text(const Row& row) {
  if (row.key.stage == "step" && row.status == Status::inexact) return "breaks a rule of a step";
  const std::uint64_t missed = row.missed.value_or(0);
  const std::uint64_t extra = row.extra.value_or(0);
  std::vector<std::string> mistakes;
  if (missed > 0) mistakes.push_back("misses " + plural(missed, "hit"));
  if (extra > 0) mistakes.push_back("reports " + plural(extra, "false hit"));
  if (!mistakes.empty()) return list_text(mistakes);
  return row.status == Status::ok ? "made no mistake here" : "is inexact";
}

}  // namespace graze::bench
