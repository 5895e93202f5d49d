#pragma once

// One run through the library's calls, for the properties that all of them must have.

#include <cstdint>
#include <functional>

#include "support/worlds.hpp"

namespace graze::test {

/// Makes a call, and watches it. The call holds no arithmetic of the test's own.
using Watcher = std::function<void(const char* name, const std::function<void()>& call)>;

/// Makes the calls of a World and a Broadphase on a crowd, and hashes their answers.
std::uint64_t watch_world_calls(const Crowd& crowd, const Options& options, const Watcher& watch);

/// Makes the batch calls, and the tests of each kind of shape against each, on a field's hard
/// cases.
void watch_shape_calls(const Field& field, Isa isa, const Watcher& watch);

}  // namespace graze::test
