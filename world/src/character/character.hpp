#pragma once

// Works out one move, and changes nothing in the World. First the platforms carry and push the
// body (platforms.cpp). Then it slides along its own motion, walks up stairs and snaps to the floor
// (character.cpp). Last, it looks how far its next moves can go (clearings.cpp).

#include "character/clearing.hpp"
#include "character/move_history.hpp"
#include "graze/motion.hpp"
#include "motion/sliding.hpp"

namespace graze::detail::motion {

/// The solids for a move of up to this many times the body's size are found by one search.
inline constexpr double longest_short_move = 4;

/// Tells floors from walls and ceilings.
struct SlopeRule {
  /// A unit vector, or zero.
  Real2 up;
  /// The cosine of the steepest floor.
  double least_rise = 1;

  [[nodiscard]] bool is_floor(Real2 normal) const { return dot(normal, up) >= least_rise; }
  [[nodiscard]] bool is_ceiling(Real2 normal) const { return is_floor(-normal); }
  [[nodiscard]] Real2 sideways(Real2 motion) const { return motion - up * dot(motion, up); }
  /// A sideways motion, raised or lowered until it lies along a floor.
  [[nodiscard]] Real2 along_floor(Real2 motion, Real2 normal) const {
    return motion - up * (dot(motion, normal) / dot(normal, up));
  }
};

/// Each thread needs its own.
class alignas(64) Character {
 public:
  Character(const Scene& scene, const MoveHistory& history)
      : scene_(scene), history_(history), solids_(scene) {}

  /// The body must be enabled and placed, and the arguments valid. `floor` takes the place
  /// of the previous floor in the options, and `move` must be blank but for its position. Returns
  /// what the history should keep. The body's clearing, if it is given, is brought up to date.
  const LastMove& move(std::uint32_t body, Vec2 motion, const MoveOptions& options,
                       const Floor& floor, Move& move, Clearing* clearing);

  /// The pairs that have touched, for events. Each move adds to them.
  Buffer<Pair> touches;
  /// Copying this is quicker than the string instruction with which GCC clears a Move.
  const Move blank;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(solids_, platforms_, touches); }

  // The rules of `collide_and_slide`, for the body's own motion.
  [[nodiscard]] Real2 deflect(Real2 motion, const SweepHit& hit) const;
  bool get_past(const SweepHit& hit, Real2& position, double& rest);
  void on_hit(const SweepHit& hit);
  void on_leg(Real2 from, Real2 to) {
    if (may_pass_) note_passes(from, to, solids_.has_one_way());
  }

 private:
  /// Where the body stands.
  struct Ground : SweepHit {
    /// If it rests on the corner of a ledge at an angle too steep for a floor, that corner's
    /// height.
    std::optional<double> ledge;
  };
  /// A move along one stretch.
  struct Stride {
    Real2 from, to;
    std::uint32_t first_floor, last_floor;
    /// Whether the motion presses on the floor. If not, it is the snap that holds the body down.
    bool is_pressed;
  };
  struct PushRules;

  void set_options(const MoveOptions& options);
  [[nodiscard]] Clearing::Key clearing_key() const;
  bool go_within(Clearing& clearing, Real2 way, const Floor& floor);
  [[nodiscard]] bool has_company(const Clearing& clearing, GroupSet groups, Vec2 from,
                                 Vec2 to) const;
  void start_clearing(Clearing& clearing, const Clearing::Key& key);
  void survey(Clearing& clearing, Real2 way);

  void go(Real2 way, const Floor& floor);
  void stay_crushed();
  [[nodiscard]] std::optional<Stride> stride_on(const Stretch& stretch, Real2 position, Real2 way,
                                                double slop) const;
  bool try_walk(Real2 position, Real2 way);
  void walk(const Stride& stride, const Floor& floor);
  Vec2 slide(Real2 position, Real2 way);
  void find_floor(Real2& position);
  std::optional<Ground> find_ground(Real2 position, double drop, double highest_ledge);
  std::optional<Ground> find_steep_ground(const SweepHit& hit, double highest_ledge);
  double height_of(const Ground& ground);
  bool is_grounded();
  [[nodiscard]] double snap_at(Real2 position) const;
  [[nodiscard]] double highest_step() const;
  void find_level(Real2 position, Real2 wall_normal);
  bool walk_stairs(Real2& position, double& rest, double height);
  Real2 advance(Real2 position, Real2 motion);
  [[nodiscard]] Floor floor_of(std::uint32_t body, Real2 normal) const;
  void stand_on(const Floor& floor);
  void note_touch(BodyId id);
  void note_passes(Real2 from, Real2 to, bool is_near_one_way);

  // Each of these that returns a bool returns false if the body is crushed.
  bool follow_platforms(Real2& position, const Floor& floor);
  [[nodiscard]] double platform_margin(std::uint64_t after, double size) const;
  void find_platforms(Real2 position, std::uint64_t after);
  [[nodiscard]] Real2 shift_of(std::uint32_t platform, Vec2 from, float from_angle, Real2 position);
  void ride(Real2& position, const Floor& floor);
  bool yield_to_platforms(Real2& position, Real2 start, std::uint64_t after);
  bool push(Real2& position, Real2 offset, std::uint32_t pusher);
  bool leave_overlaps(Real2& position, std::optional<ContactPlane> overlap);
  void climb_onto_lift(Real2& position);

  const Scene& scene_;
  const MoveHistory& history_;
  Solids solids_;

  /// `slopes_` is kept for as long as these two stay the same.
  Vec2 up_{};
  float max_slope_ = 0;
  SlopeRule slopes_;

  // The rest is of the move in progress.
  std::uint32_t body_ = 0;
  const MoveOptions* options_ = nullptr;
  Move* move_ = nullptr;
  const LastMove* last_ = nullptr;
  LastMove outcome_;
  SolidFilter filter_;
  /// The groups that it may touch, solid or not.
  GroupSet met_ = 0;
  /// The moving platforms that may have reached the body.
  Buffer<std::uint32_t> platforms_;
  /// Whether the body may touch something that does not stop it.
  bool may_pass_ = false;
  bool rises_ = false;
  /// Whether it is to keep to the floor, if it starts on one.
  bool follows_floor_ = false;
  Real2 sideways_;
  /// Where its own motion starts.
  Real2 start_;
  /// The height of the floor that it last stood on, or -infinity if it is not following one. It is
  /// worked out on first use.
  std::optional<double> level_;
  /// A floor that it has slid along since the level was last worked out.
  std::optional<SweepHit> floor_hit_;
  /// The normal at which it has met the corner of a ledge that holds it up, or zero.
  Real2 ledge_normal_;
};

}  // namespace graze::detail::motion
