#include "bench/support.hpp"

namespace graze::bench::test {
namespace {

using Peers = InFolder;

TEST_F(Peers, FindTheRightPairsOnEveryScene) {
  graze(
      "run uniform clouds crowded clustered mixed-sizes mostly-static corridor bullets zoo "
      "uniform-integer zoo-integer --stage broad --counts 1,40,1000 --frames 40 --repetitions 1 "
      "--methods box2d,chipmunk-hash,chipmunk-tree,boost-rtree,cgal --out out");
  EXPECT_EQ(rows("out").size(), 11U * 3 * 5);
  for (const Row& row : rows("out")) {
    EXPECT_TRUE(row.status == Status::ok && !row.version.empty() && !row.chosen.empty())
        << describe(row.key);
  }
}

// They are not exact, but an adapter that asked the wrong question would miss far more.
TEST_F(Peers, KernelsDisagreeOnlyOnNearTies) {
  graze(
      "run points-in-polygon circle-pairs box-pairs capsule-pairs convex-pairs polygon-pairs "
      "swept-circles --counts 2000 --methods geos,boost,box2d --out out" +
      briefly);
  EXPECT_EQ(rows("out").size(), 12U);
  for (const Row& row : rows("out")) {
    EXPECT_LE(row.missed.value_or(99) + row.extra.value_or(99), 4U) << describe(row.key);
  }
}

}  // namespace
}  // namespace graze::bench::test
