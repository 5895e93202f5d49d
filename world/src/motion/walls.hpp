#pragma once

#include "motion/surroundings.hpp"
#include "motion/tolerance.hpp"
#include "motion/traveller.hpp"

namespace graze::detail::motion {

/// Puts one body at a time among the static bodies. An impact asks about the same body several
/// times, so the latest is kept.
class Walls {
 public:
  explicit Walls(const Scene& scene) : scene_(scene), traveller_(scene.context.kernels) {}

  /// It is null if no static body could stop the body.
  Traveller* around(std::uint32_t body, Real2 position, Real2 velocity) {
    if (scene_.index.groups().statics() == 0) return nullptr;
    const double travel = taxicab_length(velocity) * dt_;
    const bool is_kept = body == walls_.body && !walls_.is_empty() &&
                         taxicab_length(position - traveller_.position()) == 0;
    if (is_kept) {
      traveller_.set_least_tolerance(tolerance_for_travel(travel));
      return &traveller_;
    }
    walls_ = Surroundings::walls_of(scene_, body);
    if (walls_.is_empty()) return nullptr;
    traveller_.start(scene_.index.placed()[body], position, walls_, tolerance_for_travel(travel));
    return &traveller_;
  }

  /// Forgets the latest body. It must come between any change to the scene and the next question.
  void reset(double dt) {
    walls_.body = no_body;
    dt_ = dt;
  }

  [[nodiscard]] std::size_t bytes() const { return traveller_.bytes(); }

 private:
  const Scene& scene_;
  double dt_ = 0;
  Surroundings walls_;
  Traveller traveller_;
};

}  // namespace graze::detail::motion
