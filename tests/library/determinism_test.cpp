// The same input gives the same bits: on every instruction set, method, thread count, platform and
// floating-point mode.

#include <algorithm>
#include <cfenv>
#include <thread>

#include "support/expect.hpp"
#include "support/layouts.hpp"
#include "support/worlds.hpp"

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace graze::test {
namespace {

/// Hard cases from every field, made once so that no floating-point mode can change them.
struct Questions {
  std::vector<std::pair<Kernel, std::vector<ItemPair>>> batches;
  std::vector<ItemPair> in_world;

  Questions() {
    for (const Field& field : fields) {
      Sampler sampler(field, 1);
      for (const Kernel kernel : kernels) {
        batches.emplace_back(kernel, sample_batch(kernel, sampler, 300));
      }
      for (const Kind a : kinds) {
        for (const Kind b : kinds) {
          in_world.push_back({sampler.item(a), sampler.item(b)});
          in_world.back().a.motion = sampler.motion();
        }
      }
    }
  }

  /// Hashes either the times, or only whether each pair hits.
  [[nodiscard]] std::uint64_t answer(Isa isa, bool with_times) const {
    Hash hash;
    const auto add_all = [&](const Times& times) {
      for (const float t : times) hash << (with_times || t == miss ? t : 0);
    };
    for (const auto& [kernel, pairs] : batches) add_all(run_batch(kernel, pairs, {isa}));
    add_all(run_in_world(Call::collide, in_world, {.isa = isa}));
    add_all(run_in_world(Call::sweep, in_world, {.isa = isa}));
    return hash.value();
  }
};

std::uint64_t play_crowd(const Crowd& crowd, const Options& options, int frames) {
  World world(options);
  const std::vector<BodyId> ids = crowd.add_to(world);
  return play(world, ids, frames);
}

// Exact answers: only a change to the samples or to the placing formula may change this hash.
// Labels: processor old-cpu
TEST(Golden, HitsAreTheSameOnEveryPlatform) {
  const Questions questions;
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(questions.answer(isa, false), 13375248183732602892U) << name(isa);
  }
}

// Rounded answers: these two also change with the formulas for times, contacts and bounces.
// Labels: processor old-cpu
TEST(Golden, TimesAreTheSameOnEveryPlatform) {
  const Questions questions;
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(questions.answer(isa, true), 5187931473177732947U) << name(isa);
  }
}

// Labels: processor
TEST(Golden, StepsAreTheSameOnEveryPlatform) {
  const Crowd crowd(300, 2);
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(play_crowd(crowd, {.isa = isa}, 4), 11491171902454339138U) << name(isa);
  }
}

// Large shapes that lie deep in each other would take most of the time, whatever the method.
// Labels: slow
TEST(SearchMethods, ChangeNoBitOfAStep) {
  const Crowd crowd(300, 2, std::span(kinds).first(kinds.size() - 1));
  const std::uint64_t right = play_crowd(crowd, {}, 4);
  for (const Options& options : every_isa_and_method()) {
    EXPECT_EQ(play_crowd(crowd, options, 4), right) << describe(options);
  }
}

// Labels: slow threads
TEST(Threads, ChangeNoBitOfAWorld) {
  const std::array simple{Kind::point, Kind::circle, Kind::box, Kind::capsule, Kind::convex};
  const std::array circles{Kind::circle};
  const auto small = std::span(kinds).first(kinds.size() - 1);
  for (const Crowd& crowd :
       {Crowd(8000, 3, small), Crowd(40000, 4, simple), Crowd(40000, 5, circles)}) {
    const std::uint64_t right = play_crowd(crowd, {}, 1);
    for (const int threads : {2, 5}) {
      EXPECT_EQ(play_crowd(crowd, {.threads = threads}, 1), right) << threads;
    }
  }
}

// The polygons are shared, and none has built its index when the threads start.
// Labels: slow threads
TEST(Threads, SeparateWorldsWorkSideBySide) {
  const Crowd crowd(400, 6);
  Sampler sampler(fields[0], 7);
  std::vector<ItemPair> points(5000, {{}, {sampler.shape(Kind::large)}});
  for (ItemPair& pair : points) pair.a.shape = Point{sampler.point(45)};
  const auto work = [&] {
    return std::pair{run_batch(Kernel::points, points), play_crowd(crowd, {}, 2)};
  };
  std::array<decltype(work()), 4> results;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (auto& result : results) threads.emplace_back([&] { result = work(); });
  for (std::thread& thread : threads) thread.join();
  for (const auto& result : results) EXPECT_TRUE(result == work());
}

#if defined(__SSE2__)
constexpr std::uint64_t flush_bits = 0x8040;  // flush to zero, and denormals are zero
std::uint64_t control_word() { return _mm_getcsr() & ~0x3FU; }
void set_control_word(std::uint64_t word) { _mm_setcsr(static_cast<unsigned>(word)); }
#elif defined(__aarch64__)
constexpr std::uint64_t flush_bits = 1U << 24U;
std::uint64_t control_word() {
  std::uint64_t word = 0;
  asm volatile("mrs %0, fpcr" : "=r"(word));
  return word;
}
void set_control_word(std::uint64_t word) { asm volatile("msr fpcr, %0" : : "r"(word)); }
#else
constexpr std::uint64_t flush_bits = 0;
std::uint64_t control_word() { return static_cast<std::uint64_t>(std::fegetround()); }
void set_control_word(std::uint64_t word) { std::fesetround(static_cast<int>(word)); }
#endif

// Expects `work` to give its usual result in each unusual mode, and to leave the mode as it was.
// Each mode gets a new thread, whose OpenMP workers are new too and inherit it.
template <class Work>
void expect_no_mode_matters(Work work) {
  const auto right = work();
  for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO}) {
    std::thread([&] {
      std::fesetround(rounding);
      if (rounding != FE_UPWARD) set_control_word(control_word() | flush_bits);
      const std::uint64_t mode = control_word();
      EXPECT_TRUE(work() == right) << "rounding " << rounding;
      EXPECT_EQ(control_word(), mode);
    }).join();
  }
}

// Labels: soak
TEST(FloatMode, ChangesNoAnswer) {
  const Questions questions;
  expect_no_mode_matters([&] { return questions.answer(Isa::best, true); });
  const Crowd crowd(300, 8);
  expect_no_mode_matters([&] { return play_crowd(crowd, {}, 3); });
}

TEST(FloatMode, ChangesNoPlacedShape) {
  std::vector<Item> items;
  for (const Field& field : fields) {
    Sampler sampler(field, 9);
    for (const Kind kind : kinds) items.push_back(sampler.item(kind));
  }
  expect_no_mode_matters([&] {
    Hash hash;
    for (const Item& item : items) {
      const Box box = bounds(item.placed());
      hash << box.min_x << box.min_y << box.max_x << box.max_y;
    }
    return hash.value();
  });
}

// Labels: threads
TEST(FloatMode, IsSetOnWorkerThreadsToo) {
  const Boxes boxes = make_layout("denormal", 40000, 10);
  // A batch kernel wakes a worker only for each 32,768 items.
  const Boxes circles = make_layout("denormal", 400000, 11);
  const std::vector<float> radii(circles.size(), 0x1p-139F);
  expect_no_mode_matters([&] {
    Broadphase broadphase({.threads = 3});
    std::vector<std::uint8_t> hits(circles.size());
    circles_overlap({circles.min_x, circles.min_y, radii}, {circles.min_y, circles.min_x, radii},
                    hits, {.threads = 3});
    // Flushed to zero, all the circles would touch.
    EXPECT_NE(std::count(hits.begin(), hits.end(), 0), 0);
    return std::pair{pairs_of(broadphase, boxes), hits};
  });
}

TEST(FloatMode, IsRestoredAfterAnError) {
  expect_no_mode_matters([] {
    // Where denormals are flushed, a careless check takes this radius for zero.
    EXPECT_TRUE(refused([] { World().add_shape(Circle{-1e-45F}); }));
    EXPECT_TRUE(refused([] { Broadphase().set_static(Boxes{{1e-45F, 0, 0, 0}}.view()); }));
    return true;
  });
}

}  // namespace
}  // namespace graze::test
