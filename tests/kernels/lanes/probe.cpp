#include "probe.hpp"

#include "lanes/lanes.hpp"

namespace graze::test {

void GRAZE_KERNEL_TABLE(const ProbeInput& in, ProbeOutput& out) {
  using namespace graze::detail;
  const Floats a = load(in.a);
  const Floats b = load(in.b);
  out.width = width;
  out.lane_count = count_lanes(in.lanes & all_lanes);
  out.less = bits(a < b);
  out.both = bits((a <= b) & (a > Floats(0)));
  out.either = bits((a <= b) | (a > Floats(0)));
  out.signs = sign_bits(a);
  out.first_lanes = first_lanes(in.count);
  out.least = least(a);
  out.greatest = greatest(a);
  store(out.first, load_first(in.a, fewer(in.count, width), 99));
  store(out.absolute, abs(a));
  store(out.lesser, min(a, b));
  store(out.greater, max(a, b));
  store(out.root, sqrt(abs(a)));
  store(out.thirds, divide(a, Floats(3)));
  store(out.chosen, select(a < b, b, -a));
  store(out.converted, to_floats(load(in.whole)));
  store(out.truncated, truncate(a));
  store(out.counted, counting_from(in.count));
  store(out.raw, as_ints(as_floats(as_ints(a))));
  compress(out.compressed, load(in.whole), in.lanes & all_lanes);
  store_bits(out.bytes, in.lanes & all_lanes);
  const Records records =
      load_records([&](std::size_t lane) { return in.records + in.whole[lane]; });
  store(out.records[0], records.a);
  store(out.records[1], records.b);
  store(out.records[2], records.c);
  store(out.records[3], records.d);
}

}  // namespace graze::test
