#pragma once

// The solver's passes over its contacts, with one contact in each lane.

#include "lanes/geometry.hpp"
#include "solver/lanes/solver_data.hpp"

namespace graze::detail {
namespace {

/// One vector of a block's contacts, and their bodies.
class ContactLanes {
 public:
  ContactLanes(SolverBody* bodies, const ContactBlock& block, std::size_t first)
      : bodies_(bodies),
        slots_a_(block.a + first),
        slots_b_(block.b + first),
        normal_{load(block.normal_x + first), load(block.normal_y + first)},
        share_(load(block.share + first)),
        a_(load_records([&](std::size_t lane) { return address(slots_a_, lane); })),
        b_(load_records([&](std::size_t lane) { return address(slots_b_, lane); })) {}

  [[nodiscard]] Floats parting_distance() const { return dot(normal_, {b_.a - a_.a, b_.b - a_.b}); }
  [[nodiscard]] Floats parting_speed() const { return dot(normal_, {b_.c - a_.c, b_.d - a_.d}); }

  void apply(Floats impulse, Floats velocity_impulse) const {
    const auto push = [&](const std::uint32_t* slots, const Records& body, Floats share) {
      const Points way{normal_.x * share, normal_.y * share};
      store_records([&](std::size_t lane) { return address(slots, lane); },
                    {body.a + way.x * impulse, body.b + way.y * impulse,
                     body.c + way.x * velocity_impulse, body.d + way.y * velocity_impulse});
    };
    push(slots_a_, a_, -share_);
    push(slots_b_, b_, Floats(1) - share_);
  }

 private:
  [[nodiscard]] float* address(const std::uint32_t* slots, std::size_t lane) const {
    return &bodies_[slots[lane]].displacement.x;
  }

  SolverBody* bodies_;
  const std::uint32_t* slots_a_;
  const std::uint32_t* slots_b_;
  Points normal_;
  Floats share_;
  Records a_;
  Records b_;
};

GRAZE_FLATTEN inline void warm_start(SolverBody* bodies, ContactBlock* blocks, Range range) {
  for (ContactBlock* block = blocks + range.begin; block != blocks + range.end; ++block) {
    for (std::size_t i = 0; i < max_width; i += width) {
      ContactLanes(bodies, *block, i)
          .apply(load(block->impulse + i), load(block->velocity_impulse + i));
    }
  }
}

/// Displacements and velocities have impulses of their own, so a push adds no speed.
GRAZE_FLATTEN inline void solve_contacts(SolverBody* bodies, ContactBlock* blocks, Range range,
                                         float t) {
  const Floats zero(0);
  for (ContactBlock* block = blocks + range.begin; block != blocks + range.end; ++block) {
    if (constexpr std::ptrdiff_t ahead = 4; blocks + range.end - block > ahead) {
      for (std::size_t line = 0; line < sizeof *block; line += 64) {
        prefetch(reinterpret_cast<const char*>(block + ahead) + line);
      }
    }
    for (std::size_t i = 0; i < max_width; i += width) {
      const ContactLanes contacts(bodies, *block, i);
      const Floats gap = load(block->gap + i);
      const Floats room = gap * t + contacts.parting_distance();
      const Floats old_impulse = load(block->impulse + i);
      const Floats impulse = max(old_impulse - room, zero);

      const Mask have_met = (impulse > zero) | (gap <= zero);
      const Floats spare_speed = load(block->speed + i) + contacts.parting_speed();
      const Floats old_velocity_impulse = load(block->velocity_impulse + i);
      const Floats velocity_impulse =
          select(have_met, max(old_velocity_impulse - spare_speed, zero), zero);

      store(block->impulse + i, impulse);
      store(block->velocity_impulse + i, velocity_impulse);
      contacts.apply(impulse - old_impulse, velocity_impulse - old_velocity_impulse);
    }
  }
}

}  // namespace
}  // namespace graze::detail
