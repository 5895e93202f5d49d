// The native half of the lockstep test, as a game's server would be. It reads a snapshot from its
// input, takes some steps of 1/60, and writes the new snapshot.

#include <cstddef>
#include <exception>
#include <iostream>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "graze/world.hpp"

int main(int argc, char** argv) try {
  const int steps = argc == 2 ? std::stoi(argv[1]) : 1;
  const std::string input(std::istreambuf_iterator<char>(std::cin), {});
  graze::World world;
  world.restore(graze::Snapshot::from_bytes(std::as_bytes(std::span(input))));
  for (int step = 0; step < steps; ++step) world.step(1.0F / 60);
  for (const std::byte byte : world.snapshot().bytes()) std::cout.put(static_cast<char>(byte));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
