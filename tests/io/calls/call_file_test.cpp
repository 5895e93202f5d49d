#include <cstring>
#include <random>

#include "io/calls/resealed.hpp"
#include "io/calls/support.hpp"

namespace graze::io::test {
namespace {

/// The message, or nothing if the bytes are read.
std::string refusal_of(const std::string& bytes) {
  try {
    replay(bytes);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

/// A recording of an empty World, whose one frame holds these words.
std::string recording_of(const std::vector<std::uint32_t>& words) {
  const ScratchFile file;
  Recorder(file.path).record(World());
  std::vector<std::uint32_t> block{3, static_cast<std::uint32_t>(4 * words.size()), 0, 0};
  block.insert(block.end(), words.begin(), words.end());
  return resealed_calls(
      file.bytes().append(reinterpret_cast<const char*>(block.data()), 4 * block.size()));
}

// The file is of `play_every_call`, and is never to be written again.
TEST(CallFile, TheFirstVersionOpens) {
  const Replayed replayed = replay(read_bytes(GRAZE_SAMPLE));
  EXPECT_EQ(replayed.frames, 4U);
  EXPECT_EQ(std::set(replayed.calls.begin(), replayed.calls.end()).size(), 46U);
  EXPECT_EQ(replayed.wrong, std::vector<std::string_view>{});
  EXPECT_EQ(replayed.throwing, 1U);
}

TEST(CallFile, IsAsTheManualSays) {
  const std::string sample = read_bytes(GRAZE_SAMPLE);
  EXPECT_EQ(resealed_calls(sample), sample);
  // The first `add_shape`, here of a Point, gives the id (0, 0). The second gives (1, 0).
  const auto wrong_with = [](std::uint32_t first_word) {
    return replay(recording_of({0, 1, 0, 0, first_word, 1, 0, 0})).wrong.size();
  };
  EXPECT_EQ(wrong_with(0x9E377900), 0U);
  EXPECT_EQ(wrong_with(0x9E377800), 1U);
  EXPECT_EQ(wrong_with(0x9E377900 + 128), 1U);
}

TEST(CallFile, ACutFileReplaysToItsLastWholeFrame) {
  const std::string sample = read_bytes(GRAZE_SAMPLE);
  std::set<std::size_t> frames, calls;
  for (std::size_t size = 0; size < sample.size(); size += 13) {
    if (!refusal_of(sample.substr(0, size)).empty()) {
      EXPECT_TRUE(frames.empty()) << size;
      continue;
    }
    const Replayed replayed = replay(sample.substr(0, size));
    EXPECT_TRUE(replayed.wrong.empty()) << size;
    frames.insert(replayed.frames);
    calls.insert(replayed.calls.size());
  }
  EXPECT_EQ(frames, (std::set<std::size_t>{0, 1, 2, 3}));
  EXPECT_EQ(calls.size(), frames.size());
  EXPECT_EQ(
      replay(sample.substr(0, sample.size() - 1)).warnings,
      Warnings{
          "game.graze ends within frame 3, as after a crash; the frames before that are read"});
  EXPECT_EQ(replay(sample + std::string(4096, '\0')).frames, 4U);
}

TEST(CallFile, AnyChangedByteIsRefused) {
  const std::string sample = read_bytes(GRAZE_SAMPLE);
  for (std::size_t place = 0; place < sample.size(); ++place) {
    std::string changed = sample;
    changed[place] = static_cast<char>(changed[place] ^ 1 << place % 8);
    Warnings warnings;
    EXPECT_THROW(CallFile(changed, "", warnings), Error) << place;
  }
}

TEST(CallFile, NamesWhatIsWrong) {
  const std::string sample = read_bytes(GRAZE_SAMPLE);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "game.graze is empty"},
      {"frame,id,x,y\n", "it is CSV"},
      {"grazerec", "cut short within its header"},
      {sample.substr(0, 12), "never called record(world)"},
      {sample.substr(0, 40), "cut short within its first snapshot"},
      {std::string(sample).replace(8, 1, "\2"), "version 2 of the format"},
      {std::string(sample).replace(sample.size() - 1, 1, "?"), "the checksum of frame 3 is wrong"},
      {recording_of({99}), "no call has the code 99"},
      {recording_of({9, 0, 1}), "a block ends within a call"},
      {recording_of({3, 0xFFFFFFFF}), "a list is longer than its block"},
      {recording_of({17, 0, 0xFFFFFFFF, 0}), "an output is longer than its call"},
      {recording_of({0, 7}), "a shape is of no known kind"},
      {recording_of({16, 0, 2}), "a flag is neither 0 nor 1"},
      {recording_of({7, 0, 1, 1U << 31U}), "more fields than its type"},
      {recording_of({45 + (1000U << 8U)}), "slot is out of order"},
  };
  for (const auto& [bytes, expected] : cases) {
    const std::string message = refusal_of(bytes);
    EXPECT_NE(message.find(expected), std::string::npos) << expected << ": " << message;
  }
}

TEST(CallFile, DamageBehindTheChecksumsIsRefusedOrFoundByTheAnswers) {
  const std::string sample = read_bytes(GRAZE_SAMPLE);
  std::mt19937 random(1);
  int refused = 0;
  int wrong = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string changed = sample;
    const auto word = static_cast<std::uint32_t>(random() >> random() % 32);
    std::memcpy(&changed[4 * (random() % (sample.size() / 4))], &word, sizeof word);
    try {
      wrong += replay(resealed_calls(changed)).wrong.empty() ? 0 : 1;
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 30);
  EXPECT_GT(wrong, 30);
}

}  // namespace
}  // namespace graze::io::test
