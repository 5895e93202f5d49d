#pragma once

#include <set>

#include "commands/run/plan.hpp"

namespace graze::bench {

/// Turns --methods, --isa, --threads, --cell-size, --substeps and --iterations into the variants of
/// each scenario.
class VariantChooser {
 public:
  VariantChooser(const RunArguments& given, const MethodTable& methods, bool is_tour);

  std::vector<Variant> choose(const scenarios::Scenario& scenario, Stage stage);

  /// Throws if something that was asked for suits no scenario of the run.
  void require_all_used() const;

 private:
  [[nodiscard]] bool is_wanted(const MethodRecord& method, bool is_stepped) const;
  void add_variants(const MethodRecord& method, int passes, std::vector<Variant>& variants) const;
  void add_step_variants(const MethodRecord& method, bool is_crowd, std::vector<Variant>& variants);

  const MethodTable& methods_;
  bool is_tour_;
  bool wants_all_ = false;
  std::set<std::string> named_;
  std::set<std::string> used_;
  std::set<Isa> isas_;
  std::set<int> threads_;
  /// 0 is the method's own choice, which a sweep of sizes is compared with.
  std::set<float> cell_sizes_{0};
  bool has_cells_ = false;

  /// The values of --substeps or --iterations.
  struct Passes {
    const char* flag;
    std::set<int> asked{};
    bool is_used = false;
  };
  Passes substeps_{"--substeps"};
  Passes iterations_{"--iterations"};
};

}  // namespace graze::bench
