#include <algorithm>

#include "support/batches.hpp"
#include "support/expect.hpp"

namespace graze::test {
namespace {

class Batch : public testing::TestWithParam<Kernel> {};

// Labels: processor
TEST_P(Batch, EveryLengthGivesWhatScalarGivesItemByItem) {
  for (const Field& field : {fields[0], fields[1]}) {
    Sampler sampler(field, 3);
    const std::vector<ItemPair> pairs = sample_batch(GetParam(), sampler, 130);
    Times right;
    for (std::size_t length = 0; length <= pairs.size(); ++length) {
      if (length > 0) {
        right.push_back(run_batch(GetParam(), {&pairs[length - 1], 1}, {Isa::scalar})[0]);
      }
      for (const Isa isa : supported_isas()) {
        ASSERT_EQ(run_batch(GetParam(), {pairs.data(), length}, {isa}), right)
            << name(isa) << ", " << length << " items";
      }
    }
  }
}

// Enough items to be split among threads, made quickly by repeating a few.
std::vector<ItemPair> long_batch(Kernel kernel) {
  Sampler sampler(fields[0], 4);
  const std::vector<ItemPair> few = sample_batch(kernel, sampler, 211);
  const bool slow = kernel == Kernel::convex || kernel == Kernel::polygons;
  std::vector<ItemPair> pairs;
  for (int i = 0; i < (slow ? 50 : 700); ++i) pairs.insert(pairs.end(), few.begin(), few.end());
  return pairs;
}

// Labels: slow threads
TEST_P(Batch, ThreadsChangeNoAnswer) {
  const std::vector<ItemPair> pairs = long_batch(GetParam());
  const Times right = run_batch(GetParam(), pairs);
  for (const int threads : {0, 3}) {
    EXPECT_TRUE(run_batch(GetParam(), pairs, {.threads = threads}) == right) << threads;
  }
}

TEST_P(Batch, BadOptionsAreRefused) {
  Sampler sampler(fields[0], 5);
  const std::vector<ItemPair> pairs = sample_batch(GetParam(), sampler, 3);
  const Isa foreign = supported_isas().back() == Isa::neon ? Isa::avx2 : Isa::neon;
  EXPECT_TRUE(
      refused([&] { run_batch(GetParam(), pairs, {foreign}); }, std::string(name(foreign))));
  EXPECT_TRUE(refused([&] { run_batch(GetParam(), pairs, {.threads = -1}); }, "-1"));
}

INSTANTIATE_TEST_SUITE_P(Kernels, Batch, testing::ValuesIn(kernels),
                         [](const auto& test) { return name_of(test.param); });

/// A batch call over plain columns, any of which a test may spoil. All ones is valid input.
struct RawCall {
  const char* name;
  std::size_t columns;
  /// The columns that may not be negative: radii, and the max sides of boxes.
  std::vector<std::size_t> sizes;
  std::function<void(const std::vector<std::vector<float>>&, std::size_t, BatchOptions)> run;
};

std::vector<RawCall> raw_calls() {
  using Hits = std::vector<std::uint8_t>;
  const auto circles = [](auto& c, std::size_t count, BatchOptions options) {
    Hits hits(count);
    circles_overlap({c[0], c[1], c[2]}, {c[3], c[4], c[5]}, hits, options);
  };
  const auto boxes = [](auto& c, std::size_t count, BatchOptions options) {
    Hits hits(count);
    boxes_overlap({c[0], c[1], c[2], c[3]}, {c[4], c[5], c[6], c[7]}, hits, options);
  };
  const auto capsules = [](auto& c, std::size_t count, BatchOptions options) {
    Hits hits(count);
    capsules_overlap({c[0], c[1], c[2], c[3], c[4]}, {c[5], c[6], c[7], c[8], c[9]}, hits, options);
  };
  const auto sweeps = [](auto& c, std::size_t count, BatchOptions options) {
    Times times(count);
    sweep_circles({c[0], c[1], c[2], c[3], c[4]}, {c[5], c[6], c[7], c[8], c[9]}, times, options);
  };
  const auto points = [](auto& c, std::size_t count, BatchOptions options) {
    Hits hits(count);
    points_in_polygon(Polygon({{0, 0}, {4, 0}, {0, 4}}), c[0], c[1], hits, options);
  };
  const auto triangles = [](auto& c, std::size_t count, BatchOptions options) {
    Hits hits(count / 3);
    std::vector<std::uint32_t> offsets;
    for (std::uint32_t i = 0; i <= count; i += 3) offsets.push_back(i);
    polygons_overlap({c[0], c[1], offsets}, {c[2], c[3], offsets}, hits, options);
  };
  return {{"circles", 6, {2, 5}, circles},    {"boxes", 8, {2, 3, 6, 7}, boxes},
          {"capsules", 10, {4, 9}, capsules}, {"sweeps", 10, {2, 7}, sweeps},
          {"points", 2, {}, points},          {"triangles", 4, {}, triangles}};
}

void expect_refusals(const RawCall& call, std::size_t count, BatchOptions options) {
  std::vector<std::vector<float>> columns(call.columns, std::vector<float>(count, 1));
  const auto run = [&] { call.run(columns, count, options); };
  ASSERT_NO_THROW(run());
  for (std::size_t column = 0; column < call.columns; ++column) {
    std::vector<float> values = bad_numbers;
    if (std::count(call.sizes.begin(), call.sizes.end(), column) != 0) values.push_back(-1e-45F);
    for (const std::size_t item : {std::size_t{0}, count / 2, count - 1}) {
      for (const float bad : values) {
        columns[column][item] = bad;
        ASSERT_TRUE(refused(run)) << bad << " in column " << column << " at " << item;
      }
      columns[column][item] = 1;
    }
    columns[column].pop_back();
    ASSERT_TRUE(refused(run)) << "column " << column << " is short";
    columns[column].push_back(1);
  }
}

// Labels: processor
TEST(BatchInput, ABadNumberAnywhereIsRefused) {
  for (const RawCall& call : raw_calls()) {
    for (const Isa isa : supported_isas()) {
      SCOPED_TRACE(std::string(call.name) + ", " + std::string(name(isa)));
      expect_refusals(call, 39, {isa});
    }
  }
}

// Labels: threads processor
TEST(BatchInput, AnErrorCrossesThreads) {
  constexpr std::size_t count = 300000;
  for (const RawCall& call : raw_calls()) {
    std::vector<std::vector<float>> columns(call.columns, std::vector<float>(count, 1));
    columns.back().back() = bad_numbers[0];
    EXPECT_TRUE(refused([&] { call.run(columns, count, {.threads = 3}); })) << call.name;
  }
}

// Labels: processor
TEST(BatchInput, TheOutputMustHaveTheRightLength) {
  const std::vector<float> ones(4, 1);
  for (const std::size_t count : {3, 5}) {
    std::vector<std::uint8_t> hits(count);
    EXPECT_TRUE(refused([&] { circles_overlap({ones, ones, ones}, {ones, ones, ones}, hits); }));
  }
}

// Labels: processor
TEST(BatchInput, BadOffsetsAreRefused) {
  using Offsets = std::vector<std::uint32_t>;
  const std::vector<float> pool(6, 1);
  const Offsets good{0, 3, 6};
  std::vector<std::uint8_t> hits(2);
  for (const Offsets& bad : {Offsets{0, 2, 6}, Offsets{0, 3, 7}, Offsets{3, 0, 6}, Offsets{0, 6},
                             Offsets{0, UINT32_MAX, 2}, Offsets{}}) {
    EXPECT_TRUE(refused([&] { polygons_overlap({pool, pool, good}, {pool, pool, bad}, hits); }));
    EXPECT_TRUE(refused([&] { polygons_overlap({pool, pool, bad}, {pool, pool, good}, hits); }));
  }
}

// Labels: processor
TEST(BatchInput, BoxesFollowLayersAndMasks) {
  const std::vector<float> ones(4, 1);
  const std::vector<std::uint32_t> bits{1, 2, 3, 0x80000000};
  const BoxView plain{ones, ones, ones, ones};
  const BoxView layered{ones, ones, ones, ones, bits};
  const BoxView masked{ones, ones, ones, ones, {}, bits};
  std::vector<std::uint8_t> hits(4);
  for (const Isa isa : supported_isas()) {
    boxes_overlap(plain, masked, hits, {isa});
    EXPECT_EQ(hits, (std::vector<std::uint8_t>{1, 0, 1, 0}));
    boxes_overlap(masked, layered, hits, {isa});
    EXPECT_EQ(hits, (std::vector<std::uint8_t>{1, 1, 1, 1}));
    boxes_overlap(masked, plain, hits, {isa});
    EXPECT_EQ(hits, (std::vector<std::uint8_t>{1, 0, 1, 0}));
  }
}

}  // namespace
}  // namespace graze::test
