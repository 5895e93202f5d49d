#pragma once

// What the replay of a recording of calls says, in the order in which it is told.

#include <string>
#include <vector>

#include "ground/text/table.hpp"
#include "harness/calls/call_study.hpp"
#include "report/analysis/verdict.hpp"

namespace graze::bench {

struct CallTopic {
  std::string title;
  /// It may have no rows.
  Table table{};
  std::vector<Finding> findings{};
};

/// The frames, the bodies and the World's options.
[[nodiscard]] std::string conditions_of(const CallStudy& study);

/// The verdict comes last. Unless `is_complete`, the cheapest kinds of call share a row.
[[nodiscard]] std::vector<CallTopic> call_topics(const CallStudy& study, bool is_complete);

/// The codes of the kinds of call that the timed frames make, from the dearest.
[[nodiscard]] std::vector<std::size_t> kinds_by_cost(const CallStudy& study);

}  // namespace graze::bench
