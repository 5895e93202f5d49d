#pragma once

#include <deque>

#include "runtime/team.hpp"

namespace graze::detail::motion {

/// Splits work into fixed shares, each with a workspace. Which thread takes which share is a matter
/// of chance, so the buffers go with the share: a steady frame then finds each as large as it
/// needs.
template <class Workspace>
class Shares {
 public:
  explicit Shares(const Team& team) : team_(team) {}

  /// Calls body(workspace, range) for ranges that cover `count` items, with at least `grain` for
  /// each thread. A new workspace is made from the arguments.
  template <class Body, class... Arguments>
  void run(std::size_t count, std::size_t grain, Body body, Arguments&... arguments) {
    const std::size_t workers = team_.workers_for(count, grain);
    const std::size_t shares = workers == 1 ? 1 : 4 * workers;
    while (workspaces_.size() < shares) workspaces_.emplace_back(arguments...);
    team_.for_each(workers, shares, [&](std::size_t share, std::size_t /*worker*/) {
      body(workspaces_[share], share_of(share, shares, count));
    });
  }

  /// All that have been made, in the order of their ranges.
  [[nodiscard]] std::deque<Workspace>& all() { return workspaces_; }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t bytes = 0;
    for (const Workspace& workspace : workspaces_) bytes += sizeof(workspace) + workspace.bytes();
    return bytes;
  }

 private:
  const Team& team_;
  /// They need not be movable, since a deque does not move them.
  std::deque<Workspace> workspaces_;
};

}  // namespace graze::detail::motion
