#include "motion/separator.hpp"

#include "compiler.hpp"
#include "motion/slide.hpp"
#include "motion/tolerance.hpp"

namespace graze::detail::motion {
namespace {

/// What these leave of a knot of overlaps is parted in the steps that follow.
constexpr int further_rounds = 2;

/// How many items before its turn the memory of a body is asked for.
constexpr std::size_t pushes_ahead = 8;

void count_one(std::uint8_t& tally) {
  if (tally < UINT8_MAX) ++tally;
}

double closing_speed(const BodyStore& bodies, const Contact& contact) {
  const Real2 approach =
      widen(bodies.velocities[contact.a.index]) - widen(bodies.velocities[contact.b.index]);
  return dot(approach, widen(contact.normal));
}

void bounce(BodyStore& bodies, const Contact& contact, double closing) {
  const std::uint32_t a = contact.a.index;
  const std::uint32_t b = contact.b.index;
  const double give_a = inverse_mass(bodies.traits[a]);
  const double give_b = inverse_mass(bodies.traits[b]);
  const double restitution = std::min(bodies.traits[a].restitution, bodies.traits[b].restitution);
  // Dividing by its length keeps a rounded normal from adding energy.
  const Real2 normal = widen(contact.normal);
  const Real2 impulse =
      normal * ((1 + restitution) * closing / ((give_a + give_b) * dot(normal, normal)));
  Vec2& velocity_a = bodies.velocities[a];
  Vec2& velocity_b = bodies.velocities[b];
  velocity_a = checked_result("velocity", a, widen(velocity_a) - impulse * give_a);
  velocity_b = checked_result("velocity", b, widen(velocity_b) + impulse * give_b);
}

}  // namespace

std::span<const std::uint32_t> Separator::separate(PairList& touching,
                                                   std::span<const Contact> contacts, float dt,
                                                   UndoLog& undo) {
  if (touching.empty()) return {};
  // The bodies at walls must go to the same shares whatever found the pairs.
  if (scene_.index.groups().statics() != 0) touching.sort();
  count(touching, contacts, undo);
  bounce_and_push(contacts);
  for (int round = 0; round < further_rounds; ++round) push_again(contacts);
  apply_pushes(undo.entries(), dt);
  return {changed_.data(), changed_.size()};
}

void Separator::count(const PairList& touching, std::span<const Contact> contacts, UndoLog& undo) {
  tallies_.reset(bodies_.slot_count());
  pushes_.reset(bodies_.slot_count());
  for (const auto [a, b] : touching) tallies_[a] = tallies_[b] = {};
  const auto tally_of = [&](std::uint32_t body) -> Tally& {
    if (!std::exchange(tallies_[body].is_saved, true)) {
      undo.save(body);
      pushes_[body] = {};
    }
    return tallies_[body];
  };
  for (const Contact& contact : contacts) {
    if (contact.depth == 0) continue;
    count_one(tally_of(contact.a.index).overlaps);
    count_one(tally_of(contact.b.index).overlaps);
  }
  if (scene_.index.groups().statics() == 0) return;
  for (const auto [a, b] : touching) {
    if (!are_solid(bodies_.traits[a], bodies_.traits[b])) continue;
    if (bodies_.traits[a].is_static) tally_of(b).touches_wall = true;
    if (bodies_.traits[b].is_static) tally_of(a).touches_wall = true;
  }
}

void Separator::apply_pushes(const Buffer<UndoLog::Entry>& saved, float dt) {
  changed_.reset(saved.size());
  const auto apply_some = [&](Walls& walls, Range range) {
    walls.reset(dt);
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const std::uint32_t later = saved[std::min(i + pushes_ahead, range.end - 1)].body;
      GRAZE_PREFETCH(&bodies_.origins[later]);
      GRAZE_PREFETCH(&bodies_.velocities[later]);
      GRAZE_PREFETCH(&pushes_[later]);
      const auto [body, position, velocity] = saved[i];
      apply_push(body, walls);
      const bool is_same =
          bodies_.position(body) == position && bodies_.velocities[body] == velocity;
      changed_[i] = is_same ? no_body : body;
    }
  };
  walls_.run(saved.size(), 1024, apply_some, scene_);
  const std::uint32_t* const end = std::remove(changed_.begin(), changed_.end(), no_body);
  changed_.resize(static_cast<std::size_t>(end - changed_.begin()));
}

void Separator::apply_push(std::uint32_t body, Walls& walls) {
  const Real2 before = widen(bodies_.position(body));
  const Vec2 push = pushes_[body];
  const bool touches_wall = tallies_[body].touches_wall;
  if (push == Vec2{} && !touches_wall) return;
  Real2 after = before + widen(push);
  if (Traveller* traveller = walls.around(body, before, widen(bodies_.velocities[body]))) {
    if (touches_wall) traveller->leave_overlaps();
    const auto ignore = [](const auto& /*unused*/) {};
    slide(*traveller, widen(push), {}, ignore, ignore);
    after = traveller->position();
  }
  const Vec2 position = checked_result("position", body, after);
  bodies_.origins[body].x = position.x;
  bodies_.origins[body].y = position.y;
}

void Separator::bounce_and_push(std::span<const Contact> contacts) {
  shared_.reset(contacts.size());
  shared_.clear();
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    prefetch(contacts[std::min(i + pushes_ahead, contacts.size() - 1)]);
    const Contact& contact = contacts[i];
    if (contact.depth == 0) continue;
    const Tally a = tallies_[contact.a.index];
    const Tally b = tallies_[contact.b.index];
    // Bodies that merely touch are left to the impacts, which act together.
    const double closing = closing_speed(bodies_, contact);
    const float size = std::max(std::fabs(contact.point.x), std::fabs(contact.point.y));
    if (closing > 0 && contact.depth > deepest_touch * tolerance_at(size)) {
      bounce(bodies_, contact, closing);
    }
    add_push(contact, contact.depth);
    if (a.overlaps > 1 || b.overlaps > 1) shared_.push_back({.contact = i, .step = 0});
  }
}

/// This is a round of Jacobi's method, in which no contact sees what another does in the same
/// round. So a symmetric knot comes apart symmetrically.
void Separator::push_again(std::span<const Contact> contacts) {
  for (SharedOverlap& overlap : shared_) {
    const Contact& contact = contacts[overlap.contact];
    const Real2 apart = widen(pushes_[contact.b.index]) - widen(pushes_[contact.a.index]);
    overlap.step =
        static_cast<float>(std::max(contact.depth - dot(apart, widen(contact.normal)), 0.0));
  }
  for (const SharedOverlap& overlap : shared_) {
    if (overlap.step != 0) add_push(contacts[overlap.contact], overlap.step);
  }
}

void Separator::prefetch(const Contact& contact) const {
  for (const std::uint32_t body : {contact.a.index, contact.b.index}) {
    GRAZE_PREFETCH(&bodies_.velocities[body]);
    GRAZE_PREFETCH(&bodies_.traits[body].mass);
    GRAZE_PREFETCH(&tallies_[body]);
    GRAZE_PREFETCH(&pushes_[body]);
  }
}

/// Each body's mass is split among its overlaps, so that together they never push it too far.
void Separator::add_push(const Contact& contact, double depth) {
  const std::uint32_t a = contact.a.index;
  const std::uint32_t b = contact.b.index;
  const double give_a = inverse_mass(bodies_.traits[a]);
  const double give_b = inverse_mass(bodies_.traits[b]);
  const double give = give_a * tallies_[a].overlaps + give_b * tallies_[b].overlaps;
  const Real2 shove = widen(contact.normal) * (depth / give);
  pushes_[a] = rounded(widen(pushes_[a]) - shove * give_a);
  pushes_[b] = rounded(widen(pushes_[b]) + shove * give_b);
}

}  // namespace graze::detail::motion
