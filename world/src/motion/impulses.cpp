#include "motion/impulses.hpp"

namespace graze::detail::motion {
namespace {

constexpr std::uint32_t no_contact = UINT32_MAX;

/// A large pile is left partly solved, and the impacts that follow go on with it.
constexpr std::size_t most_iterations = 96;

}  // namespace

void ImpulseSolver::clear() {
  members_.clear();
  contacts_.clear();
  speed_ = 0;
  add_member({}, 0);
}

std::uint32_t ImpulseSolver::add_member(Real2 velocity, double inverse_mass) {
  members_.push_back({.before = velocity,
                      .change = {},
                      .trial = {},
                      .inverse_mass = inverse_mass,
                      .last_contact = no_contact});
  speed_ = std::max(speed_, taxicab_length(velocity));
  return static_cast<std::uint32_t>(members_.size() - 1);
}

bool ImpulseSolver::add_contact(std::uint32_t from, std::uint32_t to, Real2 normal,
                                double restitution) {
  for (std::uint32_t i = members_[to].last_contact; i != no_contact; i = contacts_[i].previous) {
    if (contacts_[i].from == from && dot(contacts_[i].normal, normal) > 1 - 0x1p-44) return false;
  }
  contacts_.push_back({.from = from,
                       .to = to,
                       .previous = members_[to].last_contact,
                       .normal = normal,
                       .restitution = restitution,
                       .mass = 1 / (members_[from].inverse_mass + members_[to].inverse_mass),
                       .impulse = 0,
                       .direction = 0});
  members_[to].last_contact = static_cast<std::uint32_t>(contacts_.size() - 1);
  return true;
}

double ImpulseSolver::closing_speed(const Constraint& contact) const {
  const Member& from = members_[contact.from];
  const Member& to = members_[contact.to];
  return dot((from.before + from.change) - (to.before + to.change), contact.normal);
}

double ImpulseSolver::residual(const Constraint& contact) const {
  const double closing = closing_speed(contact);
  return contact.impulse > 0 ? closing : std::max(closing, 0.0);
}

double ImpulseSolver::try_direction() {
  for (Member& member : members_) member.trial = {};
  for (const Constraint& contact : contacts_) {
    Member& from = members_[contact.from];
    Member& to = members_[contact.to];
    from.trial = from.trial - contact.normal * (contact.direction * from.inverse_mass);
    to.trial = to.trial + contact.normal * (contact.direction * to.inverse_mass);
  }
  double energy = 0;
  for (const Member& member : members_) {
    if (member.inverse_mass > 0) energy += dot(member.trial, member.trial) / member.inverse_mass;
  }
  return energy;
}

// These are conjugate gradients that start afresh whenever an impulse leaves or reaches zero, after
// Polyak. Unlike Gauss-Seidel they favour no contact, and a heavy body on a light one takes two
// rounds rather than thousands.
bool ImpulseSolver::solve() {
  double previous_error = 0;
  for (std::size_t iteration = 0; iteration < most_iterations; ++iteration) {
    double error = 0;
    double fastest = 0;
    for (const Constraint& contact : contacts_) {
      const double closing = residual(contact);
      error += closing * closing * contact.mass;
      fastest = std::max(fastest, std::fabs(closing));
      if (contact.impulse == 0 && (closing > 0 || contact.direction != 0)) previous_error = 0;
    }
    if (fastest <= speed_ * 0x1p-44) break;

    const double kept = previous_error == 0 ? 0 : error / previous_error;
    double size = 0;
    for (Constraint& contact : contacts_) {
      contact.direction = residual(contact) * contact.mass + kept * contact.direction;
      size += contact.direction * contact.direction / contact.mass;
    }
    previous_error = error;

    // Impulses that cancel, and so change no velocity, can grow until one of them reaches zero.
    const double energy = try_direction();
    double step = energy > size * 0x1p-44 ? error / energy : INFINITY;
    for (const Constraint& contact : contacts_) {
      if (contact.direction < 0) step = std::min(step, -contact.impulse / contact.direction);
    }
    if (step == INFINITY) return fastest <= speed_ * 0x1p-20;

    for (Constraint& contact : contacts_) {
      const bool runs_out = contact.direction < 0 && -contact.impulse / contact.direction <= step;
      contact.impulse = runs_out ? 0 : contact.impulse + contact.direction * step;
    }
    for (Member& member : members_) member.change = member.change + member.trial * step;
  }
  return true;
}

// The impulses are scaled as one. At twice the scale that takes out the most energy, all of it is
// given back, whether or not `solve` got to the end.
void ImpulseSolver::rebound(bool is_elastic) {
  double work = 0;
  double total = 0;
  double restitution = 0;
  for (Constraint& contact : contacts_) {
    const Real2 approach = members_[contact.from].before - members_[contact.to].before;
    work += contact.impulse * dot(approach, contact.normal);
    total += contact.impulse;
    restitution += contact.impulse * contact.restitution;
    contact.direction = contact.impulse;
  }
  const double energy = try_direction();
  if (energy == 0) return;
  const double scale = (is_elastic ? 1 + restitution / total : 1) * std::max(work, 0.0) / energy;
  for (Member& member : members_) member.change = member.trial * scale;
}

Real2 ImpulseSolver::velocity(std::uint32_t member) const {
  const auto sum = [&](double before, double change) {
    return change != 0 && std::fabs(before + change) <= speed_ * 0x1p-40 ? 0 : before + change;
  };
  const Member& of = members_[member];
  return {sum(of.before.x, of.change.x), sum(of.before.y, of.change.y)};
}

}  // namespace graze::detail::motion
