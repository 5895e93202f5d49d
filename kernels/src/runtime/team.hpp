#pragma once

#include <algorithm>
#include <cstddef>

#include "graze/parallel_for.hpp"
#include "lanes/kernel_data.hpp"

namespace graze::detail {

/// While this lives, the loops that this thread starts stay off the host's threads. A job system
/// may run other jobs on a thread that waits, or move a waiting fiber to another thread. So whoever
/// starts a loop while holding a lock needs one of these.
class NoHostJobs {
 public:
  NoHostJobs();
  NoHostJobs(const NoHostJobs&) = delete;
  NoHostJobs& operator=(const NoHostJobs&) = delete;
  ~NoHostJobs();
};

/// One of some equal shares of `count` items.
inline Range share_of(std::size_t share, std::size_t shares, std::size_t count) {
  return {count * share / shares, count * (share + 1) / shares};
}

/// The threads that a call may use, which are OpenMP's or the host's. A task must never wait for
/// another, since they may run one after the other.
class Team {
 public:
  /// 0 stands for all. A host has its own count. Throws for a count that makes no sense.
  explicit Team(int threads, ParallelFor* host = nullptr);

  /// How many workers are worth waking, if each should get at least `grain` items.
  [[nodiscard]] std::size_t workers_for(std::size_t items, std::size_t grain) const {
    return std::clamp<std::size_t>(items / grain, 1, size_);
  }

  /// Calls body(task, worker) for every task, each on whichever worker is free. After an exception
  /// no more tasks start, and the caller gets it.
  template <class Body>
  void for_each(std::size_t workers, std::size_t tasks, Body body) const {
    if (workers == 1) {
      for (std::size_t task = 0; task < tasks; ++task) body(task, std::size_t{0});
    } else {
      run(workers, tasks, &body, [](void* erased, std::size_t task, std::size_t worker) {
        (*static_cast<Body*>(erased))(task, worker);
      });
    }
  }

  /// Calls body(range, worker) for ranges of `block` items that cover `count`.
  template <class Body>
  void for_blocks(std::size_t workers, std::size_t count, std::size_t block, Body body) const {
    for_each(workers, (count + block - 1) / block, [&](std::size_t task, std::size_t worker) {
      body(Range{task * block, std::min(count, (task + 1) * block)}, worker);
    });
  }

  /// The same for work that needs nothing of a worker's own.
  template <class Body>
  void share(std::size_t count, std::size_t grain, Body body) const {
    for_blocks(workers_for(count, grain), count, grain,
               [&](Range range, std::size_t /*worker*/) { body(range); });
  }

 private:
  using Task = void (*)(void* body, std::size_t task, std::size_t worker);
  void run(std::size_t workers, std::size_t tasks, void* body, Task call) const;

  std::size_t size_;
  ParallelFor* host_;
};

}  // namespace graze::detail
