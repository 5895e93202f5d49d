#include "report/analysis/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "graze/bench/report.hpp"
#include "graze/broadphase.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"
#include "ground/results/stage.hpp"
#include "ground/results/words.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

template <class Item, class Matches>
Item& find_or_add(std::vector<Item>& items, const Item& fresh, Matches matches) {
  const auto found = std::find_if(items.begin(), items.end(), matches);
  return found == items.end() ? items.emplace_back(fresh) : *found;
}

std::ptrdiff_t isa_rank(std::string_view isa) {
  constexpr std::array<std::string_view, 5> widest_first{"avx512", "avx2", "neon", "sse2",
                                                         "scalar"};
  return std::find(widest_first.begin(), widest_first.end(), isa) - widest_first.begin();
}

std::string method_params(const Row& row) {
  std::vector<std::string> words;
  for (const std::string_view word : split_words(row.key.params)) {
    if (!word.starts_with("vertices=")) words.emplace_back(word);
  }
  return io::join(words, " ");
}

void add_row(Study& study, const Row& row) {
  if (study.variants.empty()) study.timing = row.timing;
  const Curve fresh{row.key.method, method_params(row), row.key.isa, row.key.threads, row.role};
  Curve& variant = find_or_add(study.variants, fresh, [&](const Curve& curve) {
    return std::tie(curve.method, curve.params, curve.isa, curve.threads) ==
           std::tie(fresh.method, fresh.params, fresh.isa, fresh.threads);
  });
  (row.budget_search ? variant.searched : variant.rows).push_back(&row);
  if (!row.budget_search) study.counts.push_back(row.key.n);
  if (row.allowed_overlap > 0.0) study.allowed_overlap = row.allowed_overlap;
  if (row.budget_ms > 0.0) study.budget_ms = *row.budget_ms;
}

void sort_variants(Study& study) {
  std::map<std::string, std::size_t> first_seen;
  for (Curve& variant : study.variants) {
    first_seen.emplace(variant.method, first_seen.size());
    std::stable_sort(variant.rows.begin(), variant.rows.end(),
                     [](const Row* a, const Row* b) { return a->key.n < b->key.n; });
  }
  const auto order = [&](const Curve& curve) {
    return std::tuple(curve.role, first_seen[curve.method], curve.threads, isa_rank(curve.isa),
                      passes_of(curve.params));
  };
  std::stable_sort(study.variants.begin(), study.variants.end(),
                   [&](const Curve& a, const Curve& b) { return order(a) < order(b); });
}

// How soft a solver may be and still stand for its method: as the scenario allows, as graze is, or
// nearly as firm as the method can be made.
double softest_allowed(const Study& study, std::span<const Row* const> rows) {
  double firmest = INFINITY;
  for (const Row* row : rows) {
    if (row->status == Status::ok) firmest = std::min(firmest, row->deepest_overlap.value_or(0));
  }
  const Row& any = *rows.front();
  const bool has_ours = !study.curves.empty() && study.curves.front().role == Role::graze;
  const Row* ours =
      has_ours && any.role != Role::graze ? study.curves.front().timed_at(any.key.n) : nullptr;
  return std::max({any.allowed_overlap.value_or(INFINITY), 1.25 * firmest,
                   ours == nullptr ? 0 : ours->deepest_overlap.value_or(0)});
}

// Of one method's rows at one count: the one with graze's own settings, or else the fastest that is
// firm enough.
const Row* standard_row(const Study& study, std::span<const Row* const> rows) {
  const double softest = softest_allowed(study, rows);
  const std::string usual_substeps = std::to_string(Options{}.substeps);
  const auto preference = [&](const Row* row) {
    return std::tuple(asked_cell_size(*row).has_value(), !is_timed(*row),
                      param(row->key.params, "substeps").value_or(usual_substeps) != usual_substeps,
                      row->allowed_overlap && row->status != Status::ok,
                      row->deepest_overlap > softest, row->time_ms);
  };
  return *std::min_element(rows.begin(), rows.end(), [&](const Row* a, const Row* b) {
    return preference(a) < preference(b);
  });
}

// The curve that stands for a method, from its variants on the threads and lanes of `like`.
Curve standard_curve(const Study& study, const Curve& like) {
  Curve curve{like.method, "", like.isa, like.threads, like.role};
  std::map<std::uint64_t, std::vector<const Row*>> by_count;
  for (const Curve& variant : study.variants) {
    if (std::tie(variant.method, variant.isa, variant.threads) !=
        std::tie(like.method, like.isa, like.threads)) {
      continue;
    }
    for (const Row* row : variant.rows) by_count[row->key.n].push_back(row);
    curve.searched.insert(curve.searched.end(), variant.searched.begin(), variant.searched.end());
  }
  for (const auto& entry : by_count) curve.rows.push_back(standard_row(study, entry.second));
  return curve;
}

void choose_curves(Study& study) {
  for (auto first = study.variants.begin(); first != study.variants.end();) {
    const auto end = std::find_if(first, study.variants.end(),
                                  [&](const Curve& next) { return next.method != first->method; });
    const auto most = std::max_element(
        first, end, [](const Curve& a, const Curve& b) { return a.threads < b.threads; });
    study.curves.push_back(standard_curve(study, *first));
    if (most != first) study.threaded.push_back(standard_curve(study, *most));
    first = end;
  }
}

void give_slugs(std::vector<Study>& studies) {
  std::set<std::string> taken;
  for (Study& study : studies) {
    const std::string stem =
        slug_of(fmt::format("{} {} {} {}", slug_of(study.scenario),
                            study.is_kernel() ? "" : study.stage, study.vertices, study.machine));
    study.slug = stem;
    for (int copy = 2; !taken.insert(study.slug).second; ++copy) {
      study.slug = fmt::format("{}-{}", stem, copy);
    }
  }
}

}  // namespace

Machine machine_of(const Row& row) { return {row.cpu, row.compiler, row.commit}; }

std::string describe(const Machine& machine) {
  std::vector<std::string> parts{machine.cpu.empty() ? "unknown CPU" : machine.cpu};
  if (!machine.compiler.empty()) parts.push_back(machine.compiler);
  if (!machine.commit.empty()) parts.push_back("commit " + machine.commit);
  return io::join(parts);
}

const Row* Curve::at(std::uint64_t n) const {
  const auto found =
      std::find_if(rows.begin(), rows.end(), [&](const Row* row) { return row->key.n == n; });
  return found == rows.end() ? nullptr : *found;
}

const Row* Curve::timed_at(std::uint64_t n) const {
  const Row* row = at(n);
  return row != nullptr && is_timed(*row) ? row : nullptr;
}

std::vector<const Row*> Curve::timed() const {
  std::vector<const Row*> kept = rows;
  std::erase_if(kept, [](const Row* row) { return !is_timed(*row); });
  return kept;
}

std::vector<const Row*> Curve::all_timed() const {
  std::vector<const Row*> kept = timed();
  std::copy_if(searched.begin(), searched.end(), std::back_inserter(kept),
               [](const Row* row) { return is_timed(*row); });
  std::stable_sort(kept.begin(), kept.end(),
                   [](const Row* a, const Row* b) { return a->key.n < b->key.n; });
  return kept;
}

bool Study::is_kernel() const { return stage == "kernel"; }

std::string_view Study::unit() const { return is_kernel() ? "item" : "object"; }

std::string Study::count_phrase(std::uint64_t n) const {
  return fmt::format("{} {}{}", count_text(n), unit(), n == 1 ? "" : "s");
}

std::string Study::title() const {
  std::string text = scenario;
  if (!is_kernel() && stage != "query") text += ", " + stage;
  if (stage == "broad") text += " phase";
  if (stage == "full") text += " frame";
  if (!vertices.empty()) text += ", " + vertices + " vertices";
  if (!machine.empty()) text += ", machine " + machine;
  return text;
}

std::string Study::includes() const { return stage_includes(stage, timing); }

std::string Study::conditions() const {
  const Curve& first = curves.front();
  const bool is_even = std::all_of(curves.begin(), curves.end(), [&](const Curve& other) {
    return other.threads == first.threads;
  });
  return fmt::format("{}, {}{}", first.isa, plural(static_cast<unsigned>(first.threads), "thread"),
                     is_even ? "" : " (1 for methods without threads)");
}

const Curve* Study::curve(std::string_view method) const {
  const auto found = std::find_if(curves.begin(), curves.end(),
                                  [&](const Curve& curve) { return curve.method == method; });
  return found == curves.end() ? nullptr : &*found;
}

Survey make_survey(std::span<const Row> rows, std::optional<double> budget_ms) {
  Survey survey{rows};
  for (const Row& row : rows) {
    const Machine wanted = machine_of(row);
    const Machine& machine =
        find_or_add(survey.machines, wanted, [&](const Machine& known) { return known == wanted; });
    const Study fresh{row.key.scenario, row.key.stage,
                      param(row.key.params, "vertices").value_or(""),
                      machine_letter(static_cast<std::size_t>(&machine - survey.machines.data()))};
    const auto is_same = [&](const Study& study) {
      return std::tie(study.scenario, study.stage, study.vertices, study.machine) ==
             std::tie(fresh.scenario, fresh.stage, fresh.vertices, fresh.machine);
    };
    add_row(find_or_add(survey.studies, fresh, is_same), row);
  }
  std::stable_partition(survey.studies.begin(), survey.studies.end(),
                        [](const Study& study) { return !study.is_kernel(); });
  for (Study& study : survey.studies) {
    if (survey.machines.size() == 1) study.machine.clear();
    study.budget_ms = budget_ms.value_or(study.budget_ms > 0 ? study.budget_ms : default_budget_ms);
    const std::set<std::uint64_t> counts(study.counts.begin(), study.counts.end());
    study.counts.assign(counts.begin(), counts.end());
    sort_variants(study);
    choose_curves(study);
  }
  give_slugs(survey.studies);
  return survey;
}

std::string timing_warning(std::span<const Row> rows) {
  for (const Row& row : rows) {
    if (row.timing == rows.front().timing) continue;
    return fmt::format(
        "the timing rules differ, so the times cannot be compared: some rows time {}, and others "
        "{}",
        timing_text(rows.front().timing), timing_text(row.timing));
  }
  return "";
}

std::string machine_letter(std::size_t index) {
  const std::string letter(1, static_cast<char>('A' + index % 26));
  return index < 26 ? letter : letter + std::to_string(index / 26 + 1);
}

std::string slug_of(std::string_view name) {
  constexpr std::size_t longest = 100;
  std::string slug;
  for (const char c : io::lower(name.substr(0, longest))) {
    if (io::is_letter(c) || io::is_digit(c)) {
      slug += c;
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "scene" : slug;
}

bool is_all_pairs(std::string_view method) { return method == "naive" || method == "naive-aos"; }

std::int64_t passes_of(std::string_view params) {
  const std::string count =
      param(params, "substeps").value_or(param(params, "iterations").value_or(""));
  return io::parse_integer(count).value_or(0);
}

std::optional<double> asked_cell_size(const Row& row) {
  const auto size = io::parse_double(param(row.key.params, "cell_size").value_or(""));
  return size > 0.0 ? size : std::nullopt;
}

}  // namespace graze::bench
