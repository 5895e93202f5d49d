#include "report/analysis/call_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "graze/bench/statistics.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

constexpr std::size_t brief_kinds = 8;
constexpr std::size_t worst_frames_shown = 3;

std::string call_name(std::size_t code) { return std::string(io::CallTable::names.at(code)); }

std::string share_text(double part, double whole) {
  return fmt::format("{:.0f}%", whole > 0 ? 100 * part / whole : 0);
}

std::size_t dearest_of(const ByCall& ms) {
  return static_cast<std::size_t>(std::max_element(ms.begin(), ms.end()) - ms.begin());
}

/// The timed frames, from the slowest.
std::vector<std::size_t> frames_by_cost(const CallStudy& study) {
  std::vector<std::size_t> order(study.frames.size() - study.first_timed);
  std::iota(order.begin(), order.end(), study.first_timed);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return study.frames[a].ms > study.frames[b].ms;
  });
  return order;
}

CallTopic kinds_topic(const CallStudy& study, bool is_complete) {
  CallTopic topic{"A mean frame", {{"call", "calls", "time", "share", "each"}}};
  const auto add_row = [&](const std::string& name, double calls, double ms) {
    topic.table.rows.push_back(
        {name, number_text(calls), time_text(ms), share_text(ms, study.ms), time_text(ms / calls)});
  };
  const std::vector<std::size_t> kinds = kinds_by_cost(study);
  const bool shows_all = is_complete || kinds.size() <= brief_kinds + 1;
  double other_calls = 0;
  double other_ms = 0;
  for (std::size_t place = 0; place < kinds.size(); ++place) {
    const std::size_t code = kinds[place];
    if (shows_all || place < brief_kinds) {
      add_row(call_name(code), study.calls_by_kind[code], study.ms_by_call[code]);
    } else {
      other_calls += study.calls_by_kind[code];
      other_ms += study.ms_by_call[code];
    }
  }
  if (!shows_all) add_row(plural(kinds.size() - brief_kinds, "other"), other_calls, other_ms);
  return topic;
}

CallTopic worst_frames_topic(const CallStudy& study) {
  CallTopic topic{"The worst frames",
                  {{"frame", "dearest call", "its time", "time", "calls"}, {}, 2}};
  const auto add_row = [&](std::size_t number, const char* remark) {
    const ReplayedFrame& frame = study.frames[number];
    const std::size_t code = dearest_of(frame.ms_by_call);
    topic.table.rows.push_back(
        {fmt::format("{}{}", number, remark), frame.calls == 0 ? "" : call_name(code),
         time_text(frame.ms_by_call[code]), time_text(frame.ms), count_text(frame.calls)});
  };
  const std::vector<std::size_t> order = frames_by_cost(study);
  for (std::size_t i = 0; i < order.size() && i < worst_frames_shown; ++i) add_row(order[i], "");
  if (study.first_timed != 0) add_row(0, " (cold; not counted)");
  return topic;
}

Finding rival_finding(const TimedRival& rival, const std::vector<std::size_t>& kinds,
                      const ByCall& ours) {
  if (!rival.objection.empty()) return {rival.name, "It " + rival.objection + "."};
  double own_ms = 0;
  double our_ms = 0;
  std::map<std::string_view, std::vector<std::string>> lacked;
  for (const std::size_t code : kinds) {
    if (!rival.lacks[code].empty()) {
      lacked[rival.lacks[code]].push_back(call_name(code));
      continue;
    }
    own_ms += rival.ms[code];
    our_ms += ours[code];
  }
  std::string text = rival.version;
  text += own_ms > 0 && our_ms > 0
              ? fmt::format(" takes {} for the calls that it can make, and graze {}.",
                            time_text(own_ms), time_text(our_ms))
              : " can make none of these calls.";
  for (const auto& [why, names] : lacked) text += fmt::format(" It {}: {}.", why, list_text(names));
  if (rival.questions != 0) {
    const double share = static_cast<double>(rival.agreed) / static_cast<double>(rival.questions);
    text += fmt::format(" It answered {:.1f}% of the rays and queries as graze does.",
                        std::floor(1000 * share) / 10);
  }
  return {rival.name, text, own_ms > 0 && own_ms < our_ms};
}

CallTopic rivals_topic(const CallStudy& study, bool is_complete) {
  CallTopic topic{"Rivals", {{"call", "graze"}}};
  if (study.rivals.empty()) {
    topic.findings = {{"Not run", call_rivals().empty()
                                      ? "This build has no other libraries. ./run peers FILE "
                                        "replays a recording on Box2D and Chipmunk too."
                                      : "--methods names none."}};
    return topic;
  }
  const std::vector<std::size_t> kinds = kinds_by_cost(study);
  const ByCall ours = study.mean_by_call(study.sampled_frames);
  for (const TimedRival& rival : study.rivals) {
    topic.table.headings.push_back(rival.name);
    topic.findings.push_back(rival_finding(rival, kinds, ours));
  }
  const auto has_run = [](const TimedRival& rival) { return rival.objection.empty(); };
  if (std::none_of(study.rivals.begin(), study.rivals.end(), has_run)) return topic;
  for (const std::size_t code : kinds) {
    if (!is_complete && topic.table.rows.size() == brief_kinds) break;
    auto& row = topic.table.rows.emplace_back(std::vector{call_name(code), time_text(ours[code])});
    for (const TimedRival& rival : study.rivals) {
      const bool is_made = rival.objection.empty() && rival.lacks[code].empty();
      row.push_back(is_made ? time_text(rival.ms[code]) : "-");
    }
  }
  topic.findings.push_back(
      {"How", fmt::format("Over the first {}, each at its fastest. A rival has one thread, and its "
                          "step does more. Its bodies are kept where graze has them, outside the "
                          "timer.",
                          plural(study.sampled_frames, "frame"))});
  return topic;
}

CallTopic copies_topic(const CallStudy& study, double slowest_ms) {
  CallTopic topic{"More of the game", {{"copies", "bodies", "mean frame", "slowest"}}};
  for (const auto& [copies, growth] : study.copies) {
    topic.table.rows.push_back({fmt::format("{}x", copies), count_text(copies * study.bodies),
                                time_text(growth * study.ms), time_text(growth * slowest_ms)});
  }
  const std::string sample =
      study.sampled_frames == study.frames.size() || study.copies.size() == 1
          ? ""
          : fmt::format(" Their growth is measured over the first {} frames.",
                        study.sampled_frames);
  topic.findings = {
      {"How",
       "Each copy is the whole game, level and calls, in a World of its own. They take "
       "turns in each frame, and share the cache." +
           sample},
      {"A guess",
       "That one World of that size costs the same, and that the slowest frame grows "
       "as the mean does. More bodies in the same space touch more and cost more: "
       "record that game to know."}};
  return topic;
}

Finding answers_finding(const CallStudy& study) {
  const std::string calls = plural(study.checked_calls, "call");
  const WrongAnswers& wrong = study.wrong;
  if (wrong.count != 0) {
    return {"Wrong",
            fmt::format("{} of {} did not answer as in the game. The first is {}, call {} of frame "
                        "{}. Either the game had another version of graze, or this file shows a "
                        "fault in it.",
                        count_text(wrong.count), calls, call_name(wrong.code), wrong.place,
                        wrong.frame),
            true};
  }
  std::string text = fmt::format("{} checked, and each answers as it did in the game.", calls);
  if (study.throwing_calls != 0) {
    text += fmt::format(" {} of them threw graze::Error, then as now.",
                        count_text(study.throwing_calls));
  }
  return {"Answers", text};
}

/// It goes by the slowest frame, and draws a line between the copies that were measured.
Finding copies_budget(const CallStudy& study, double slowest_ms) {
  const double allowed = study.budget_ms / slowest_ms;
  const std::string budget = time_text(study.budget_ms);
  if (allowed < 1) {
    const auto late = std::count_if(
        study.frames.begin() + static_cast<std::ptrdiff_t>(study.first_timed), study.frames.end(),
        [&](const ReplayedFrame& one) { return one.ms > study.budget_ms; });
    return {"Budget",
            fmt::format(
                "The game takes over {} in {}. As a guess, in proportion, {} of it would fit.",
                budget, plural(static_cast<std::size_t>(late), "frame"), share_text(allowed, 1)),
            true};
  }
  const auto above = std::find_if(study.copies.begin(), study.copies.end(),
                                  [&](const CopiesPoint& point) { return point.growth > allowed; });
  const CopiesPoint& below = *(above - 1);
  const auto fitting = static_cast<double>(below.copies);
  const bool is_between = above != study.copies.end();
  const double copies = is_between
                            ? std::lerp(fitting, static_cast<double>(above->copies),
                                        (allowed - below.growth) / (above->growth - below.growth))
                            : fitting * allowed / below.growth;
  return {"Budget",
          fmt::format("About {} this game fits in {}, which is {} bodies.{}", ratio_text(copies),
                      budget, amount_text(copies * static_cast<double>(study.bodies)),
                      is_between ? ""
                                 : fmt::format(" That is a guess, in proportion from {}x, the "
                                               "most that was measured.",
                                               below.copies))};
}

CallTopic verdict_topic(const CallStudy& study, double slowest_ms) {
  CallTopic topic{"The verdict", {}, {answers_finding(study)}};
  const std::vector<std::size_t> kinds = kinds_by_cost(study);
  if (kinds.empty()) {
    topic.findings.push_back({"No verdict", "The timed frames make no calls.", true});
    return topic;
  }
  if (study.has_several_threads) {
    topic.findings.push_back(
        {"Threads",
         "The game made calls from several threads. Here they are made from one, so "
         "a time is their sum."});
  }
  if (const double usual_ms = median(study.samples_ms); usual_ms > 1.25 * study.ms) {
    topic.findings.push_back(
        {"Noise",
         fmt::format(
             "Each frame counts at its fastest, but a usual repetition took {} a frame. Close "
             "other programs, and run it again.",
             time_text(usual_ms)),
         true});
  }
  topic.findings.push_back(
      {"Frame", fmt::format("The game spends {} a frame in graze, and {} in its slowest. The "
                            "dearest call is {}, with {}.",
                            time_text(study.ms), time_text(slowest_ms), call_name(kinds[0]),
                            share_text(study.ms_by_call[kinds[0]], study.ms))});
  topic.findings.push_back(copies_budget(study, slowest_ms));
  return topic;
}

}  // namespace

std::vector<std::size_t> kinds_by_cost(const CallStudy& study) {
  std::vector<std::size_t> kinds;
  for (std::size_t code = 0; code < io::call_kinds; ++code) {
    if (study.calls_by_kind[code] > 0) kinds.push_back(code);
  }
  std::stable_sort(kinds.begin(), kinds.end(), [&](std::size_t a, std::size_t b) {
    return study.ms_by_call[a] > study.ms_by_call[b];
  });
  return kinds;
}

std::string conditions_of(const CallStudy& study) {
  const Options& options = study.options;
  const std::size_t frames = study.frames.size();
  return fmt::format(
      "{}{}, {} {}, {}, {}, {}",
      frames == study.frames_in_file ? "" : fmt::format("{} of ", count_text(frames)),
      plural(study.frames_in_file, "frame"), count_text(study.bodies),
      study.bodies == 1 ? "body" : "bodies",
      name(options.isa == Isa::best ? supported_isas().back() : options.isa),
      plural(static_cast<std::size_t>(options.threads), "thread"),
      plural(study.samples_ms.size(), "repetition"));
}

std::vector<CallTopic> call_topics(const CallStudy& study, bool is_complete) {
  const double slowest_ms = study.frames[frames_by_cost(study).front()].ms;
  if (kinds_by_cost(study).empty()) return {verdict_topic(study, slowest_ms)};
  return {kinds_topic(study, is_complete), worst_frames_topic(study),
          rivals_topic(study, is_complete), copies_topic(study, slowest_ms),
          verdict_topic(study, slowest_ms)};
}

}  // namespace graze::bench
