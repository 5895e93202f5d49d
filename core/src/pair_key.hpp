#pragma once

#include <cstdint>

#include "graze/pair_list.hpp"

namespace graze::detail {

/// One number that is ordered as the pairs are.
inline std::uint64_t key_of(Pair pair) { return std::uint64_t{pair.a} << 32U | pair.b; }

}  // namespace graze::detail
