// graze inside someone's engine: on the engine's threads and small stacks, with its floating-point
// traps, and in a process that forks or runs short of threads.

#include <algorithm>
#include <atomic>
#include <bit>
#include <cfenv>
#include <fstream>
#include <map>
#include <thread>

#include "compiler.hpp"
#include "support/every_call.hpp"
#include "support/expect.hpp"
#include "support/layouts.hpp"
#include "support/system.hpp"

#if defined(__linux__)
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace graze::test {
namespace {

void just_call(const char* /*name*/, const std::function<void()>& call) { call(); }

/// Enough bodies for most loops to be shared, of shapes that are quick to test.
Crowd large_crowd() {
  constexpr std::array simple{Kind::circle, Kind::box};
  return {9000, 1, simple};
}

/// A host that runs the jobs in whatever way a test gives it.
struct Host : ParallelFor {
  int threads = 3;
  std::function<void(int, Job)> run_jobs;
  std::atomic<int> loops = 0;

  explicit Host(std::function<void(int, Job)> way) : run_jobs(std::move(way)) {}
  [[nodiscard]] int thread_count() const override { return threads; }
  void run(int count, Job job) override {
    EXPECT_TRUE(count >= 2 && count <= threads) << count;
    ++loops;
    run_jobs(count, job);
  }
};

void side_by_side(int count, Job job) {
  std::vector<std::thread> threads(static_cast<std::size_t>(count));
  for (std::thread& thread : threads) {
    thread = std::thread([job] {
      std::fesetround(FE_UPWARD);
      job();
      EXPECT_EQ(std::fegetround(), FE_UPWARD);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

void one_after_another(int count, Job job) {
  std::fesetround(FE_UPWARD);
  for (int i = 0; i < count; ++i) job();
}

void not_at_all(int /*count*/, Job /*job*/) {}

// Labels: threads
TEST(HostThreads, GiveTheSameAnswersHoweverTheJobsRun) {
  const Crowd crowd = large_crowd();
  const std::uint64_t right = watch_world_calls(crowd, {}, just_call);
  for (const auto way : {side_by_side, one_after_another, not_at_all}) {
    Host host(way);
    EXPECT_EQ(watch_world_calls(crowd, {.parallel_for = &host}, just_call), right);
    EXPECT_GT(host.loops, 0);
  }
}

// Labels: threads
TEST(HostThreads, RunABatchAndPassOnItsError) {
  std::vector<float> xs(100000, 2);
  const std::vector<float> ones(xs.size(), 1);
  std::vector<std::uint8_t> hits(xs.size());
  Host host(side_by_side);
  const auto test = [&] {
    circles_overlap({xs, ones, ones}, {ones, ones, ones}, hits, {.parallel_for = &host});
  };
  xs[70000] = 4;
  test();
  EXPECT_EQ(host.loops, 1);
  EXPECT_EQ(std::count(hits.begin(), hits.end(), 0), 1);
  EXPECT_EQ(hits[70000], 0);
  xs[90000] = miss;
  EXPECT_TRUE(refused(test, "[90000]"));
}

// Labels: threads
TEST(HostThreads, PassOnAnErrorFromAJobOrFromTheHost) {
  const Boxes boxes = make_layout("uniform", 40000, 1);
  Host host(side_by_side);
  Broadphase limited({.max_pairs = 1000, .parallel_for = &host});
  EXPECT_TRUE(refused([&] { pairs_of(limited, boxes); }, "max_pairs"));

  Broadphase broadphase({.parallel_for = &host});
  host.run_jobs = [](int, Job) { throw std::length_error("the queue is full"); };
  EXPECT_THROW(pairs_of(broadphase, boxes), std::length_error);
  host.run_jobs = side_by_side;
  Broadphase alone;
  EXPECT_TRUE(same_pairs(pairs_of(broadphase, boxes), pairs_of(alone, boxes)));
}

// Labels: threads
TEST(HostThreads, NeedACountOfOneOrMore) {
  Host host(not_at_all);
  host.threads = 0;
  EXPECT_TRUE(refused([&] { World({.parallel_for = &host}); }, "thread_count() is 0"));
}

// A job system runs other jobs while it waits. If graze held a lock then, this would hang.
// Labels: threads
TEST(HostThreads, MayQueryTheWorldWhileAQueryWaitsForThem) {
  Host host(not_at_all);
  World world({.parallel_for = &host});
  const ShapeId coin = world.add_shape(Circle{0.25F});
  std::vector<float> xs;
  std::vector<float> ys;
  for (int column = 0; column < 200; ++column) {
    for (int row = 0; row < 200; ++row) {
      xs.push_back(static_cast<float>(column));
      ys.push_back(static_cast<float>(row));
      world.add_body(coin, {.position = {xs.back(), ys.back()}});
    }
  }
  host.run_jobs = [&](int, Job job) {
    EXPECT_EQ(world.nearest({0, 1}, 1).value_or(Nearest{}).body.index, 1U);
    EXPECT_GT(world.stats().bytes, 0U);
    job();
  };
  std::vector<Nearest> found(xs.size());
  world.nearest_each(xs, ys, 1, found);
  EXPECT_GT(host.loops, 0);
  EXPECT_EQ(found.back().body.index, found.size() - 1);
}

#if defined(GRAZE_STANDARD_FLOAT_MODE)
TEST(FloatState, IsAsItWasAfterEveryCall) {
  const Crowd crowd(100, 1);
  const Watcher watch = [](const char* name, const auto& call) {
    std::fesetround(FE_UPWARD);
    std::feclearexcept(FE_ALL_EXCEPT);
    std::feraiseexcept(FE_DIVBYZERO);
    call();
    EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), FE_DIVBYZERO) << name;
    EXPECT_EQ(std::fegetround(), FE_UPWARD) << name;
    std::fesetenv(FE_DFL_ENV);
  };
  EXPECT_EQ(watch_world_calls(crowd, {}, watch), watch_world_calls(crowd, {}, just_call));
}
#else
/// Runs a call in a floating-point state, and expects to find that state afterwards.
void call_in_state(std::uint64_t state, const char* name, const std::function<void()>& call) {
  const std::uint64_t usual = detail::read_float_state();
  detail::write_float_state(state);
  // Most arm64 processors have no traps, and ignore the bits that ask for them.
  const std::uint64_t before = detail::read_float_state();
  call();
  const std::uint64_t after = detail::read_float_state();
  detail::write_float_state(usual);
  EXPECT_EQ(after, before) << name;
}

#if defined(GRAZE_X86_64)
constexpr std::uint64_t every_trap = 0;
constexpr std::uint64_t overflow_flag = 0x8;
#else
constexpr std::uint64_t every_trap = 0x9F00;
constexpr std::uint64_t overflow_flag = std::uint64_t{0x4} << 32U;
#endif

// Labels: processor native
TEST(FloatState, IsAsItWasAfterEveryCall) {
  const Crowd crowd(100, 1);
  for (const std::uint64_t state :
       {detail::default_float_state, detail::default_float_state | overflow_flag, every_trap}) {
    const Watcher watch = [&](const char* name, const auto& call) {
      call_in_state(state, name, call);
    };
    watch_world_calls(crowd, {}, watch);
    watch_shape_calls(fields[1], Isa::best, watch);
  }
}

// Labels: processor native
TEST(FloatState, ANanIsAnErrorEvenWithTrapsOn) {
  World world;
  const BodyId id = add(world, Circle{1});
  const std::array ids{id};
  const std::array zero{0.0F};
  // These are a quiet NaN, a signalling one, and infinity.
  for (const std::uint32_t bits : {0x7FC00000U, 0x7FA00000U, 0x7F800000U}) {
    const auto bad = std::bit_cast<float>(bits);
    const std::array bads{bad};
    const std::vector<std::pair<const char*, std::function<void()> > > calls{
        {"set_position",
         [&] {
           world.set_position(id, {0, bad});
         }},
        {"set_positions", [&] { world.set_positions(ids, zero, bads); }},
        {"set_velocity",
         [&] {
           world.set_velocity(id, {bad, 0});
         }},
        {"set_velocities", [&] { world.set_velocities(ids, bads, zero); }},
        {"set_angle", [&] { world.set_angle(id, bad); }},
        {"set_body", [&] { world.set_body(id, {.restitution = bad}); }},
        {"add_shape", [&] { world.add_shape(Circle{bad}); }},
        {"step", [&] { world.step(bad); }},
        {"move_and_slide",
         [&] {
           world.move_and_slide(id, {bad, 0});
         }},
        {"query_point",
         [&] {
           world.query_point({bad, 0});
         }},
        {"cell_size", [&] { Broadphase({.cell_size = bad}); }},
    };
    for (const auto& named : calls) {
      call_in_state(every_trap, named.first, [&] { EXPECT_THROW(named.second(), Error); });
    }
  }
}
#endif

// A sanitizer makes frames larger, and needs memory and threads of its own.
#if !defined(GRAZE_SANITIZED)

// Labels: processor native
TEST(Stack, TheMeasureSeesALargeFrame) {
  const std::size_t used = stack_used_by([] {
    std::array<volatile char, 70000> frame;
    frame[0] = 1;
  });
  EXPECT_TRUE(used > 70000 && used < 75000) << used;
}

// Labels: processor native
TEST(Stack, EveryCallFitsIn64KiB) {
  // The rest is for the caller's own frames.
  constexpr std::size_t allowed = 56 << 10U;
  std::map<std::string, std::size_t> most;
  const Watcher watch = [&](const char* name, const auto& call) {
    most[name] = std::max(most[name], stack_used_by(call));
  };
  const Crowd crowd(150, 2);
  for (const Isa isa : supported_isas()) {
    watch_world_calls(crowd, {.isa = isa}, watch);
    watch_shape_calls(fields.front(), isa, watch);
  }
  watch_shape_calls(fields.back(), Isa::best, watch);
  for (const Method method : {Method::naive, Method::grid, Method::sweep, Method::quadtree}) {
    watch_world_calls(crowd, {.method = method}, watch);
  }
  Host host(one_after_another);
  watch_world_calls(large_crowd(), {.parallel_for = &host}, watch);

  // An error unwinds from the depths of a search.
  World pile({.max_pairs = 10});
  for (int i = 0; i < 300; ++i) add(pile, Circle{1}, {.is_static = i % 2 == 0});
  watch("an error", [&] { EXPECT_THROW(pile.step(1), Error); });

  for (const auto& [name, bytes] : most) {
    EXPECT_LE(bytes, allowed) << name;
    RecordProperty(name, static_cast<int>(bytes));
  }
}

// An emulator ignores the limit on memory, and has threads of its own.
#if defined(__linux__) && !defined(GRAZE_EMULATED)

/// Whether a child process returns true within a minute.
testing::AssertionResult holds_in_a_child(const std::function<bool()>& claim) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(claim() ? 0 : 3);
  }
  int status = -1;
  if (child > 0) waitpid(child, &status, 0);
  return testing::AssertionResult(status == 0) << "the child's wait status is " << status;
}

// Labels: threads
TEST(Process, AChildCanRepeatACallThatUsedTwoThreads) {
  const Boxes boxes = make_layout("uniform", 40000, 1);
  Broadphase broadphase({.threads = 2});
  const Pairs right = pairs_of(broadphase, boxes);
  const int threads = available_threads();
  EXPECT_TRUE(holds_in_a_child([&] {
    Broadphase fresh({.threads = 4});
    return pairs_of(broadphase, boxes) == right && pairs_of(fresh, boxes) == right;
  }));
  EXPECT_EQ(available_threads(), threads);
  EXPECT_TRUE(same_pairs(pairs_of(broadphase, boxes), right));
}

// Labels: threads
TEST(Process, ACallUsesFewerThreadsIfNotAllCanStart) {
  const Boxes boxes = make_layout("uniform", 40000, 1);
  Broadphase alone;
  const Pairs right = pairs_of(alone, boxes);
  EXPECT_TRUE(holds_in_a_child([&] {
    bool is_right = false;
    // This thread is new, so it has not lost its workers to the fork.
    std::thread([&] {
      rlim_t pages_in_use = 0;
      std::ifstream("/proc/self/statm") >> pages_in_use;
      // The stacks of 256 threads take 512 MiB or more.
      const rlim_t bytes = pages_in_use * static_cast<rlim_t>(getpagesize()) + (100U << 20U);
      const rlimit limit{bytes, bytes};
      Broadphase crowded({.threads = 256});
      is_right = setrlimit(RLIMIT_AS, &limit) == 0 && pairs_of(crowded, boxes) == right;
    }).join();
    return is_right;
  }));
}

#endif
#endif

}  // namespace
}  // namespace graze::test
