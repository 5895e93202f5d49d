#include "collide/overlap.hpp"

#include "graze/detail/exact.hpp"

namespace graze::detail {

bool overlap(const KernelTable& kernels, const PlacedShape& a, const PlacedShape& b) {
  if (b.form < a.form) return overlap(kernels, b, a);
  if (a.is_circle()) return overlap(kernels, a.circle(), b);
  if (a.form == Form::box) return overlap(kernels, a.box(), b);
  OutlineScratch scratch;
  return overlap(kernels, a.outline(kernels, scratch), b);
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
