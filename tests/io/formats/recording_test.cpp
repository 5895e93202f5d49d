#include "graze/io/formats/recording.hpp"

#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

using Lives = std::vector<std::uint32_t>;

Recording recording_of(const std::string& text) {
  Warnings warnings;
  return parse_recording(text, "r.csv", warnings);
}

const std::string three_frames =
    "frame,id,x,y,radius,vx\n"
    "10,a,0,0,1,\n10,b,5,0,2,\n"
    "12,c,9,9,1,\n12,a,1,0,1,3\n"
    "13,a,2,0,4,\n13,b,5,0,2,\n13,c,8,9,1,\n";

TEST(Recording, IdsAppearAndVanish) {
  const Recording recording = recording_of(three_frames);
  EXPECT_EQ(recording.lives.ids, (std::vector<std::string>{"a", "b", "c", "a", "b"}));
  EXPECT_EQ(recording.lives.shape_of, (Lives{0, 1, 0, 2, 1}));
  ASSERT_EQ(recording.frames.size(), 3U);
  const RecordedFrame& second = recording.frames[1];
  EXPECT_TRUE(second.number == 12 && second.first_spawned == 2 && second.end_spawned == 3);
  EXPECT_EQ(second.bodies, (Lives{2, 0}));
  EXPECT_EQ(second.removed, Lives{1});
  EXPECT_EQ(second.vx, (std::vector<float>{0, 3}));
  EXPECT_EQ(recording.frames[2].removed, Lives{0});
  EXPECT_EQ(recording.area, (Box{-2, -4, 10, 10}));
}

TEST(Recording, IsOneSceneUnlessAFrameIsAskedFor) {
  EXPECT_TRUE(is_recording(three_frames, "r.csv") && !is_recording("x,y\n1,2\n", "s.csv"));
  EXPECT_EQ(parse_level(three_frames, "r.csv", std::nullopt).scene.bodies.size(), 7U);
  EXPECT_EQ(parse_level("x,y,frame\n1,2,walk\n", "s.csv", std::nullopt).scene.bodies.size(), 1U);
  const Level frame = parse_level(three_frames, "r.csv", std::nullopt, {.frame = 12});
  EXPECT_EQ(frame.scene.ids, (std::vector<std::string>{"c", "a"}));
  EXPECT_EQ(bounds(placed(frame, 1)), (Box{0, -1, 2, 1}));
  EXPECT_TRUE(
      refuses([] { return parse_level(three_frames, "r.csv", std::nullopt, {.frame = 11}); },
              "no frame 11 among its 3, which run from 10 to 13"));
}

TEST(Recording, SameRepeatsTheShapeOfAnId) {
  const std::string text =
      "frame,id,x,y,geometry\n0,a,0,0,\"LINESTRING (0 0, 4 0)\"\n0,b,0,0,\n1,a,1,1,same\n";
  EXPECT_EQ(recording_of(text).lives.ids.size(), 2U);
  EXPECT_EQ(bounds(placed(parse_level(text, "r.csv", std::nullopt), 2)), (Box{1, 1, 5, 1}));
  for (const std::int64_t frame : {0, 1}) {
    const Level level =
        parse_level(text, "r.csv", std::nullopt, {.origin = {10, 0}, .frame = frame});
    EXPECT_EQ(bounds(placed(level, 0)).min_x, frame - 10);
  }
}

TEST(Recording, RefusesWithTheLineAndTheCause) {
  for (const auto& [rows, message] : std::vector<std::pair<std::string, std::string>>{
           {"1,a,0,0\n0,a,0,0\n", "r.csv:3: frame 0 comes after frame 1"},
           {"1,a,0,0\n1,b,0,0\n1,a,0,0\n", "r.csv:4: frame 1 has the id 'a' already, on line 2"},
           {"1,a,0,0\n,b,0,0\n", "r.csv:3: the row has no frame"},
           {"0.5,a,0,0\n", "r.csv:2: frame is '0.5', not a whole number"},
           {"1,,0,0\n", "r.csv:2: the row has no id"},
           {"1,a,0,0\n2,a,0\n", "r.csv:3: 'x' is filled, but not 'y'"},
           {"1,a,0,0,same\n", "r.csv:2: the geometry is 'same', but no earlier row"},
           {"", "r.csv:1: the recording has no frames"}}) {
    EXPECT_TRUE(
        refuses([&rows = rows] { recording_of("frame,id,x,y,geometry\n" + rows); }, message))
        << rows;
  }
}

}  // namespace
}  // namespace graze::io::test
