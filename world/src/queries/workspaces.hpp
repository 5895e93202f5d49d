#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "graze/broadphase.hpp"
#include "queries/circle_matcher.hpp"

namespace graze::detail {

/// The working memory of one const call.
struct Workspace {
  Workspace(const Context& context, const Options& options)
      : matcher(context.team, options.max_pairs), join(context.team) {}

  CircleMatcher matcher;
  CentreJoin join;
  Buffer<NumberedRay> rays;
  Buffer<std::uint32_t> band_starts;
  /// Holds a list that is too long for the stack.
  Buffer<std::uint32_t> bodies;
  /// Holds the shape of a query.
  ShapeStore shape;
};

/// Lends each const call a Workspace, and keeps it for a later one. So calls on several threads do
/// not wait for each other, and steady use allocates nothing.
class WorkspacePool {
 public:
  WorkspacePool(const Context& context, const Options& options)
      : context_(context), options_(options) {}

  /// Calls use(workspace). If that throws, the workspace is thrown away.
  template <class Use>
  void lend(Use use) {
    std::unique_ptr<Workspace> workspace = take();
    use(*workspace);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(workspace));
  }

  /// Those that are out on loan are not counted.
  [[nodiscard]] std::size_t bytes() const {
    const std::lock_guard lock(mutex_);
    std::size_t bytes = 0;
    for (const auto& workspace : idle_)
      bytes += bytes_of(workspace->matcher, workspace->join, workspace->rays,
                        workspace->band_starts, workspace->bodies, workspace->shape);
    return bytes;
  }

 private:
  std::unique_ptr<Workspace> take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return std::make_unique<Workspace>(context_, options_);
    std::unique_ptr<Workspace> workspace = std::move(idle_.back());
    idle_.pop_back();
    return workspace;
  }

  const Context& context_;
  Options options_;
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;
};

}  // namespace graze::detail
