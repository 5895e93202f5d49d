#include "commands/run/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "commands/options.hpp"
#include "commands/run/threads.hpp"
#include "graze/error.hpp"
#include "graze/io/text/names.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::bench {
namespace {

using Words = std::vector<std::string>;

constexpr std::array<std::string_view, 7> tour_methods{
    "naive", "grid", "naive-aos", "cell-list", "simd", "textbook", "sqrt"};

/// Unless they are asked for, a crowd's other strengths are tried only up to this count.
constexpr std::size_t most_at_every_strength = 10'000;

bool serves(const MethodRecord& method, const scenarios::Scenario& scenario, Stage stage) {
  if (const KernelEntry* entry = method.kernel()) {
    return std::find(entry->kernels.begin(), entry->kernels.end(), scenario.kernel) !=
           entry->kernels.end();
  }
  if (const QueryEntry* entry = method.query()) {
    return std::find(entry->queries.begin(), entry->queries.end(), scenario.query) !=
           entry->queries.end();
  }
  const SceneEntry& entry = *method.scene();
  if (stage == Stage::step && scenario.is_whole_frame() && method.role != Role::graze) return false;
  return maker_of(entry, stage) && (scenario.swept || !entry.swept_only) &&
         (scenario.is_crowd() || !entry.crowds_only);
}

Words method_names(const MethodTable& methods) {
  Words names;
  for (const MethodRecord& method : methods) {
    if (std::find(names.begin(), names.end(), method.name()) == names.end()) {
      names.push_back(method.name());
    }
  }
  names.emplace_back("all");
  return names;
}

}  // namespace

VariantChooser::VariantChooser(const RunArguments& given, const MethodTable& methods, bool is_tour)
    : methods_(methods), is_tour_(is_tour) {
  const Words names = method_names(methods);
  for (const std::string& word : given.methods) {
    named_.insert(names[io::find_name("method", word, names)]);
  }
  wants_all_ = named_.erase("all") != 0;
  for (const std::string& word : given.isas.empty() ? Words{"best"} : given.isas) {
    const std::vector<Isa> some = word == "all" ? supported_isas() : std::vector{parse_isa(word)};
    isas_.insert(some.begin(), some.end());
  }
  for (const std::string& word : given.threads.empty() ? Words{"1", "all"} : given.threads) {
    const int asked = parse_threads(word);
    const int obtained = threads_obtained(asked);
    if (obtained != asked) {
      print_warnings(
          {fmt::format("--threads asks for {}, but only {} can be had here", asked, obtained)});
    }
    threads_.insert(obtained);
  }
  for (const std::string& word : given.cell_sizes) {
    if (word == "auto") continue;
    cell_sizes_.insert(static_cast<float>(parse_real("--cell-size", word, 1e-6, 1e12)));
  }
  for (const std::string& word : given.substeps) {
    substeps_.asked.insert(static_cast<int>(parse_whole(substeps_.flag, word, 1, 64)));
  }
  for (const std::string& word : given.iterations) {
    iterations_.asked.insert(static_cast<int>(parse_whole(iterations_.flag, word, 1, 1000)));
  }
}

bool VariantChooser::is_wanted(const MethodRecord& method, bool is_stepped) const {
  if (method.is_on_request) return named_.contains(method.name());
  if (wants_all_) return true;
  if (!named_.empty()) return named_.contains(method.name());
  // Such a scenario is about the solver, which all of graze's searches share.
  if (is_stepped && method.role == Role::graze) return method.name() == "auto";
  if (is_stepped) return !is_tour_ || method.role != Role::peer;
  if (!is_tour_) return method.role != Role::peer;
  return std::find(tour_methods.begin(), tour_methods.end(), method.name()) != tour_methods.end();
}

void VariantChooser::add_variants(const MethodRecord& method, int passes,
                                  std::vector<Variant>& variants) const {
  const Axes axes = method.axes();
  for (const int threads : axes.threads ? threads_ : std::set{1}) {
    for (const Isa isa : axes.isa ? isas_ : std::set{Isa::scalar}) {
      for (const float cell_size : axes.cell_size ? cell_sizes_ : std::set{0.0F}) {
        variants.push_back({&method, {isa, threads, cell_size, 0, passes}});
      }
    }
  }
}

void VariantChooser::add_step_variants(const MethodRecord& method, bool is_crowd,
                                       std::vector<Variant>& variants) {
  const std::vector<int>& own = method.scene()->passes;
  Passes& passes = method.role == Role::graze ? substeps_ : iterations_;
  if (!own.empty() && !passes.asked.empty()) {
    passes.is_used = true;
    for (const int count : passes.asked) add_variants(method, count, variants);
    return;
  }
  if (own.empty() || !is_crowd) return add_variants(method, 0, variants);
  const std::size_t usual = variants.size();
  add_variants(method, own.front(), variants);
  for (std::size_t i = 1; i < own.size() && !is_tour_; ++i) {
    Variant other = variants[usual];
    other.options.passes = own[i];
    other.most = most_at_every_strength;
    variants.push_back(other);
  }
}

std::vector<Variant> VariantChooser::choose(const scenarios::Scenario& scenario, Stage stage) {
  std::vector<Variant> variants;
  Words left_out;
  const bool is_stepped = stage == Stage::step && scenario.is_stepped();
  const bool are_peers_asked_for = wants_all_ || !named_.empty();
  for (const MethodRecord& method : methods_) {
    if (!is_wanted(method, is_stepped)) continue;
    if (serves(method, scenario, stage)) {
      used_.insert(method.name());
      has_cells_ = has_cells_ || method.axes().cell_size;
      if (stage == Stage::step) {
        add_step_variants(method, scenario.is_crowd() && !scenario.is_whole_frame(), variants);
      } else {
        add_variants(method, 0, variants);
      }
    } else if (stage < Stage::kernel && method.role == Role::peer && method.scene() != nullptr &&
               are_peers_asked_for) {
      left_out.push_back(method.name());
    }
  }
  if (!left_out.empty()) {
    print_warnings({fmt::format("{}: left out {}, which cannot run at --stage {}", scenario.name,
                                io::join(left_out), name(stage))});
  }
  if (variants.empty() && !is_tour_) {
    throw Error(fmt::format("none of --methods runs {} at stage {}; see graze list methods",
                            scenario.name, name(stage)));
  }
  return variants;
}

void VariantChooser::require_all_used() const {
  for (const std::string& method : named_) {
    if (used_.contains(method)) continue;
    throw Error(fmt::format(
        "the method {} runs none of these scenarios at this stage; see graze list methods",
        method));
  }
  if (cell_sizes_.size() > 1 && !has_cells_) {
    throw Error("--cell-size applies only to grid and cell-list, and neither is in this run");
  }
  for (const Passes* passes : {&substeps_, &iterations_}) {
    if (passes->asked.empty() || passes->is_used) continue;
    throw Error(fmt::format("{} applies only to {} at stage step, and this run has none",
                            passes->flag, passes == &substeps_ ? "graze's methods" : "rivals"));
  }
}

}  // namespace graze::bench
