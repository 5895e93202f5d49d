// The library as a whole: its version, instruction sets, threads and options.

#include "options.hpp"

#include "twins.hpp"

using namespace graze;
using namespace graze::c;

Options graze::c::options_from(const graze_options& options, HostThreads& threads) {
  return {.method = static_cast<Method>(options.method),
          .isa = static_cast<Isa>(options.isa),
          .threads = options.threads,
          .cell_size = options.cell_size,
          .max_pairs = options.max_pairs,
          .parallel_for = threads.or_null(),
          .substeps = options.substeps};
}

graze_options graze_default_options() {
  const Options options;
  return {.method = static_cast<graze_method>(options.method),
          .isa = static_cast<graze_isa>(options.isa),
          .threads = options.threads,
          .cell_size = options.cell_size,
          .substeps = options.substeps,
          .max_pairs = options.max_pairs,
          .parallel_for = {}};
}

const char* graze_version() { return GRAZE_VERSION; }

graze_status graze_supported_isas(graze_isa* isas, size_t capacity, size_t* count) {
  return guarded([&] { ListOut(isas, capacity, count, "isas").write(supported_isas()); });
}

// The names are string literals, so they end in a zero.
const char* graze_isa_name(graze_isa isa) { return name(static_cast<Isa>(isa)).data(); }

int32_t graze_available_threads() { return available_threads(); }
