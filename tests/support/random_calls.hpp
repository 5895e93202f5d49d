#pragma once

#include <cstdint>

#include "graze/world.hpp"

namespace graze::test {

/// Makes one call of any kind, and hashes its answer or its error. The call depends only on the
/// seed and on what the World holds.
std::uint64_t make_random_call(World& world, std::uint64_t seed);

/// Hashes all that can be read of the bodies, their shapes and their families.
std::uint64_t hash_bodies(const World& world);

}  // namespace graze::test
