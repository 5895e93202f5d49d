#pragma once

#include <string_view>
#include <vector>

namespace graze {

/// An instruction set. Answers are the same on all of them; only the speed differs.
enum class Isa { best, scalar, sse2, avx2, avx512, neon, wasm };

/// What this build can run on this CPU, from `scalar` up to the one that `best` stands for.
[[nodiscard]] std::vector<Isa> supported_isas();

/// The enumerator's name, such as "avx2".
[[nodiscard]] std::string_view name(Isa isa);

/// How many threads `threads = 0` stands for: OpenMP's default. It is 1 in a build without
/// OpenMP, and in a process that was forked after graze had used threads.
[[nodiscard]] int available_threads();

}  // namespace graze
