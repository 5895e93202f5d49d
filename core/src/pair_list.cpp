#include "graze/pair_list.hpp"

#include <algorithm>

namespace graze {

void PairList::sort() {
  const auto key = [](Pair pair) { return std::uint64_t{pair.a} << 32U | pair.b; };
  std::sort(pairs_.begin(), pairs_.end(), [&](Pair p, Pair q) { return key(p) < key(q); });
}

}  // namespace graze
