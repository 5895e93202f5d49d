#pragma once

#include <optional>
#include <vector>

#include "report/analysis/study.hpp"
#include "report/charts/chart.hpp"

namespace graze::bench {

// Each gives nothing when the study has no data for it.

/// Time against n, with the budget, the crossover and extrapolations.
[[nodiscard]] std::optional<Chart> time_chart(const Study& study);
/// Time against the deepest overlap in a crowd, at each number of substeps or iterations.
[[nodiscard]] std::optional<Chart> overlap_chart(const Study& study);
/// The slowest frame at each count that the budget search tried.
[[nodiscard]] std::optional<Chart> budget_chart(const Study& study);
/// The time of each frame of a user's own scene.
[[nodiscard]] std::optional<Chart> frames_chart(const Study& study);
[[nodiscard]] std::optional<Chart> per_object_chart(const Study& study);
/// Pair tests against true hits.
[[nodiscard]] std::optional<Chart> tests_chart(const Study& study);
[[nodiscard]] std::optional<Chart> cell_size_chart(const Study& study);

/// Every method, peers too, at one n.
[[nodiscard]] std::optional<Chart> ranking_chart(const Study& study);
[[nodiscard]] std::optional<Chart> phases_chart(const Study& study);
[[nodiscard]] std::optional<Chart> memory_chart(const Study& study);
/// The gain from layout, lanes and threads.
[[nodiscard]] std::optional<Chart> gains_chart(const Study& study);

/// All that it has data for, the most telling first.
[[nodiscard]] std::vector<Chart> study_charts(const Study& study);

}  // namespace graze::bench
