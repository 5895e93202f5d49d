#include "collide/overlap.hpp"

#include "collide/pair_table.hpp"
#include "graze/detail/exact.hpp"

namespace graze::detail {

bool overlap(const KernelTable& kernels, const PlacedShape& a, const PlacedShape& b) {
  const PairRoutines& routines = routines_for(a.form, b.form);
  const PlacedShape& first = routines.swapped ? b : a;
  const PlacedShape& second = routines.swapped ? a : b;
  switch (routines.overlap) {
    case OverlapRoutine::circles:
    case OverlapRoutine::circle_and_box:
      return overlap(kernels, first.circle(), second);
    case OverlapRoutine::boxes:
      return overlap(first.box(), second.box());
    default:
      // The other routines need a pair for each lane.
      OutlineScratch scratch;
      return overlap(kernels, first.outline(kernels, scratch), second);
  }
}

bool overlap(const KernelTable& kernels, const Circle& a, const PlacedShape& b) {
  if (b.is_circle()) return exact::touch(a, b.circle());
  if (b.form == Form::box) return exact::touch(a, Circle{0, clamped(a.centre, b.box())});
  OutlineScratch scratch;
  return overlap(kernels, a, b.outline(kernels, scratch));
}

bool overlap(const KernelTable& kernels, const Circle& a, const Outline& b) {
  if (bool touch; b.index != nullptr && kernels.try_circle_on_strips(a, b, touch)) return touch;
  OutlineScratch scratch;
  return kernels.outlines_touch(outline_of(Capsule{a.centre, a.centre, a.radius}, scratch), b);
}

bool overlap(const KernelTable& kernels, const Box& a, const PlacedShape& b) {
  if (b.form == Form::box) return overlap(a, b.box());
  if (b.is_circle()) {
    const Circle circle = b.circle();
    return exact::touch(circle, Circle{0, clamped(circle.centre, a)});
  }
  const Vec2 corner{a.min_x, a.min_y};
  if (corner == Vec2{a.max_x, a.max_y}) return overlap(kernels, Circle{0, corner}, b);
  OutlineScratch scratch;
  return overlap(kernels, outline_of(a, scratch), b);
}

bool overlap(const KernelTable& kernels, const Outline& a, const PlacedShape& b) {
  OutlineScratch scratch;
  return kernels.outlines_touch(a, b.outline(kernels, scratch));
}

}  // namespace graze::detail
