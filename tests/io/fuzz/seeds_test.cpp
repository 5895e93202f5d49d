// Replays the fuzzer's seeds, among which each of its findings is kept.

#include <gtest/gtest.h>

#include <filesystem>

#include "graze/io/text/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size);
extern int refused_inputs;

namespace {

// A seed that is refused leads the fuzzer nowhere. Those that should be are named "refused-...".
TEST(FuzzSeeds, AreReadUnlessTheyAreMeantToBeRefused) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(GRAZE_SEEDS)) {
    const std::string bytes = graze::io::read_bytes(file.path());
    refused_inputs = 0;
    EXPECT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << file;
    EXPECT_EQ(refused_inputs != 0, file.path().filename().string().starts_with("refused-")) << file;
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
