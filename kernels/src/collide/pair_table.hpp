#pragma once

// Which routine serves which pair of shapes.

#include <array>

#include "shapes/shape_store.hpp"

namespace graze::detail {

enum class OverlapRoutine : std::uint8_t {
  circles,
  circle_and_box,
  boxes,
  capsules,
  rings,
  outlines
};

enum class ContactRoutine : std::uint8_t { circles, circle_and_box, boxes, rings, outlines };

enum class CastRoutine : std::uint8_t { circles, boxes, convex, outlines };

struct PairRoutines {
  OverlapRoutine overlap;
  ContactRoutine contact;
  CastRoutine cast;
  /// Whether a routine that needs its two shapes in one order takes these the other way round.
  bool swapped;
};

inline constexpr auto pair_table = [] {
  using Overlap = OverlapRoutine;
  using Contact = ContactRoutine;
  using Cast = CastRoutine;
  std::array<std::array<PairRoutines, form_count>, form_count> table{};
  const auto set = [&](Form a, Form b, Overlap overlap, Contact contact, Cast cast) {
    const auto row = static_cast<std::size_t>(a);
    const auto column = static_cast<std::size_t>(b);
    table[column][row] = {.overlap = overlap, .contact = contact, .cast = cast, .swapped = true};
    table[row][column] = {.overlap = overlap, .contact = contact, .cast = cast, .swapped = false};
  };

  // The routines for outlines suit all shapes, and serve any pair that has nothing quicker.
  for (auto& row : table) {
    row.fill({.overlap = Overlap::outlines,
              .contact = Contact::outlines,
              .cast = Cast::outlines,
              .swapped = false});
  }
  for (const Form circle : {Form::centred_circle, Form::circle}) {
    set(circle, Form::circle, Overlap::circles, Contact::circles, Cast::circles);
    set(circle, Form::centred_circle, Overlap::circles, Contact::circles, Cast::circles);
    set(circle, Form::capsule, Overlap::capsules, Contact::outlines, Cast::convex);
    set(circle, Form::ring, Overlap::outlines, Contact::outlines, Cast::convex);
    set(circle, Form::box, Overlap::circle_and_box, Contact::circle_and_box, Cast::convex);
  }
  set(Form::capsule, Form::capsule, Overlap::capsules, Contact::outlines, Cast::convex);
  set(Form::capsule, Form::box, Overlap::outlines, Contact::outlines, Cast::convex);
  set(Form::capsule, Form::ring, Overlap::outlines, Contact::outlines, Cast::convex);
  set(Form::box, Form::box, Overlap::boxes, Contact::boxes, Cast::boxes);
  set(Form::box, Form::ring, Overlap::rings, Contact::rings, Cast::convex);
  set(Form::ring, Form::ring, Overlap::rings, Contact::rings, Cast::convex);
  return table;
}();

inline const PairRoutines& routines_for(Form a, Form b) {
  return pair_table[static_cast<std::size_t>(a)][static_cast<std::size_t>(b)];
}

}  // namespace graze::detail
