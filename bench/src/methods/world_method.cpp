#include "methods/world_method.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "graze/world.hpp"
#include "ground/stopwatch.hpp"
#include "methods/c_world.hpp"
#include "methods/game_calls.hpp"

namespace graze::bench {
namespace {

/// Some bodies and two numbers for each, as a bulk call takes them.
struct BodyColumns {
  std::vector<BodyId> ids;
  std::vector<float> xs, ys;
};

/// The arguments of one frame's calls.
struct FrameCalls {
  /// The bodies that go and come, by their numbers in the scene.
  std::vector<std::uint32_t> removed, added;
  std::vector<BodyId> gone;
  std::vector<ShapeId> new_shapes;
  std::vector<Body> new_bodies;
  BodyColumns positions, velocities;
  std::vector<float> angles;
  GameCalls::Orders orders;
};

/// A frame that a rollback plays again, and the World as it was before it.
template <class AnyWorld>
struct PastFrame {
  FrameCalls calls;
  decltype(std::declval<AnyWorld>().snapshot()) start{};
};

/// The seconds that a frame has spent on each kind of call.
struct CallSeconds {
  double update = 0;
  double query = 0;
  double walk = 0;
  double step = 0;
  double events = 0;
  double snapshot = 0;
  double restore = 0;
};

/// `load` lays out the arguments, as a game has them in its own arrays, and calls nothing.
/// `AnyWorld` is World or CWorld.
template <class AnyWorld>
class WorldMethod : public SceneMethod {
 public:
  WorldMethod(const SceneInput& input, const Options& options, WorldCall call)
      : input_(input),
        asked_(options.method),
        call_(call == WorldCall::step_once ? WorldCall::step : call),
        rollback_(call == WorldCall::step ? input.game->rollback : 0),
        world_(options),
        id_of_(input.scene->bodies.size()) {
    for (const Shape& shape : input.scene->shapes) shapes_.push_back(world_.add_shape(shape));
    if (call_ == WorldCall::step && input.game->is_whole_frame) game_.emplace(input, world_);
    for (std::uint32_t number = 0; number < id_of_.size(); ++number) {
      if (input.scene->bodies[number].enabled) calls_.added.push_back(number);
    }
    gather_new_bodies();
    add_new_bodies(calls_);
    note_numbers(calls_.added);
    calls_ = {};
  }

  void load(const Frame& frame) override {
    calls_.removed.assign(frame.removed.begin(), frame.removed.end());
    calls_.added.assign(frame.added.begin(), frame.added.end());
    gather_new_bodies();
    calls_.gone.clear();
    for (const std::uint32_t number : frame.removed) calls_.gone.push_back(id_of_[number]);
    gather(frame.moved, frame.x, frame.y, calls_.positions);
    if (input_.turning) gather(frame.moved, frame.angle, calls_.angles);
    if (game_) {
      std::vector<std::uint32_t> steered(frame.velocity_changed.begin(),
                                         frame.velocity_changed.end());
      std::erase_if(steered, [&](std::uint32_t number) { return game_->walks(number); });
      gather(steered, frame.vx, frame.vy, calls_.velocities);
      calls_.orders = game_->next_orders(frame);
    } else if (call_ == WorldCall::sweep || call_ == WorldCall::step) {
      gather(frame.velocity_changed, frame.vx, frame.vy, calls_.velocities);
    }
    if (call_ == WorldCall::step) list_movers();
    if (rollback_ > 0) past_.push_back({calls_});
    seconds_ = {};
  }

  std::span<const Pair> find_pairs(const Frame& /*frame*/) override {
    if (call_ != WorldCall::step) tell_changes(calls_);
    switch (call_) {
      case WorldCall::collide:
        return world_.collide().indices();
      case WorldCall::events:
        found_events_ = world_.events();
        break;
      case WorldCall::sweep:
        found_impacts_ = world_.sweep(1);
        break;
      case WorldCall::contacts:
        found_contacts_ = world_.contacts();
        break;
      case WorldCall::step:
      case WorldCall::step_once:
        if (rollback_ > 0) {
          play_again();
        } else {
          play(calls_);
        }
        read_back();
        break;
    }
    return {};
  }

  /// Turns the World's indices into the scene's numbers.
  std::span<const Pair> collect(std::span<const Pair> found) override {
    note_numbers(calls_.added);
    pairs_.clear();
    for (const Pair pair : found) pairs_.push_back(numbered(pair.a, pair.b));
    follow_events();
    impacts_.clear();
    for (const Impact& impact : found_impacts_) {
      const Pair pair = numbered(impact.a.index, impact.b.index);
      impacts_.push_back({{pair.a}, {pair.b}, impact.t});
    }
    contacts_.clear();
    for (const Contact& contact : found_contacts_) {
      const Pair pair = numbered(contact.a.index, contact.b.index);
      const float sign = pair.a == number_of_[contact.a.index] ? 1 : -1;
      const Vec2 normal{sign * contact.normal.x, sign * contact.normal.y};
      contacts_.push_back({{pair.a}, {pair.b}, contact.point, normal, contact.depth});
    }
    if (call_ == WorldCall::step) {
      scatter(read_positions_.xs, x_);
      scatter(read_positions_.ys, y_);
      scatter(read_velocities_.xs, vx_);
      scatter(read_velocities_.ys, vy_);
      if (game_) game_->collect(calls_.orders, vx_, vy_);
    }
    return pairs_;
  }

  [[nodiscard]] Details details() const override {
    if (game_) return {{}, {}, x_, y_, vx_, vy_, game_->ray_lengths(), game_->found_counts()};
    return {contacts_, impacts_, x_, y_, vx_, vy_};
  }

  [[nodiscard]] Work work() const override {
    const Stats stats = world_.stats();
    Work work = work_of(stats, asked_);
    work.update_seconds = seconds_.update;
    if (game_) return split_by_call(work);
    work.place_seconds = stats.place_seconds;
    work.broad_seconds = stats.broad_seconds;
    work.narrow_seconds = stats.narrow_seconds;
    if (call_ != WorldCall::collide) work.contact_seconds = stats.contact_seconds;
    if (call_ == WorldCall::step) work.response_seconds = stats.response_seconds;
    return work;
  }

 private:
  using Numbers = std::span<const std::uint32_t>;
  using Floats = std::span<const float>;

  /// The World's own phases are those of its latest call, which is only a part of a whole frame.
  [[nodiscard]] Work split_by_call(Work work) const {
    work.query_seconds = seconds_.query;
    work.walk_seconds = seconds_.walk;
    work.response_seconds = seconds_.step;
    work.contact_seconds = seconds_.events;
    if (rollback_ == 0) return work;
    work.snapshot_seconds = seconds_.snapshot;
    work.restore_seconds = seconds_.restore;
    work.chosen += fmt::format(" rollback={}", rollback_);
    return work;
  }

  void gather(Numbers numbers, Floats from, std::vector<float>& to) const {
    to.resize(numbers.size());
    for (std::size_t i = 0; i < to.size(); ++i) to[i] = from[numbers[i] - input_.static_count];
  }

  void gather(Numbers numbers, Floats xs, Floats ys, BodyColumns& to) const {
    to.ids.resize(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) to.ids[i] = id_of_[numbers[i]];
    gather(numbers, xs, to.xs);
    gather(numbers, ys, to.ys);
  }

  void scatter(Floats from, std::vector<float>& to) const {
    to.resize(input_.moving_count);
    for (std::size_t i = 0; i < from.size(); ++i) to[movers_[i] - input_.static_count] = from[i];
  }

  void gather_new_bodies() {
    calls_.new_shapes.clear();
    calls_.new_bodies.clear();
    for (const std::uint32_t number : calls_.added) {
      calls_.new_shapes.push_back(shapes_[input_.scene->shape_of[number]]);
      calls_.new_bodies.push_back(game_ ? game_->body(number) : input_.scene->bodies[number]);
    }
  }

  void add_new_bodies(const FrameCalls& calls) {
    new_ids_.resize(calls.added.size());
    world_.add_bodies(calls.new_shapes, calls.new_bodies, new_ids_);
    for (std::size_t i = 0; i < new_ids_.size(); ++i) id_of_[calls.added[i]] = new_ids_[i];
    if (game_) game_->attach_hitboxes(world_, calls.added, id_of_);
  }

  void note_numbers(Numbers numbers) {
    for (const std::uint32_t number : numbers) {
      const std::size_t index = id_of_[number].index;
      number_of_.resize(std::max(number_of_.size(), index + 1));
      number_of_[index] = number;
    }
  }

  [[nodiscard]] Pair numbered(std::uint32_t a, std::uint32_t b) const {
    return {std::min(number_of_[a], number_of_[b]), std::max(number_of_[a], number_of_[b])};
  }

  /// The pairs that began and have not ended must be those that touch. An event that makes no sense
  /// is left as a pair that cannot be right.
  void follow_events() {
    for (const BodyPair pair : found_events_.ended) {
      if (lasting_.erase({pair.a, pair.b}) == 0) pairs_.push_back({0, 0});
    }
    for (const BodyPair pair : found_events_.began) {
      if (!lasting_.insert({pair.a, pair.b}).second) pairs_.push_back({0, 0});
    }
    for (const auto& [a, b] : lasting_) pairs_.push_back(numbered(a.index, b.index));
  }

  void tell_changes(const FrameCalls& calls) {
    const Stopwatch watch;
    const BodyColumns& positions = calls.positions;
    const BodyColumns& velocities = calls.velocities;
    if (!calls.gone.empty()) world_.remove_bodies(calls.gone);
    if (!calls.added.empty()) add_new_bodies(calls);
    if (!positions.ids.empty()) world_.set_positions(positions.ids, positions.xs, positions.ys);
    if (!calls.angles.empty()) world_.set_angles(positions.ids, calls.angles);
    if (!velocities.ids.empty())
      world_.set_velocities(velocities.ids, velocities.xs, velocities.ys);
    seconds_.update += watch.seconds();
  }

  void play(const FrameCalls& calls) {
    tell_changes(calls);
    if (!game_) return world_.step(1);
    Stopwatch watch;
    game_->ask(world_, calls.orders);
    seconds_.query += watch.lap();
    game_->walk(world_, calls.orders, id_of_);
    seconds_.walk += watch.lap();
    world_.step(1);
    seconds_.step += watch.lap();
    game_->read_events(world_);
    seconds_.events += watch.lap();
  }

  /// As a game does when an input comes late: it restores the oldest frame that it keeps, and plays
  /// on from there to the new one, with a fresh snapshot before each.
  void play_again() {
    Stopwatch watch;
    if (past_.size() > rollback_ + 1) past_.pop_front();
    seconds_.snapshot += watch.lap();
    const bool goes_back = past_.size() > 1;
    if (goes_back) world_.restore(past_.front().start);
    seconds_.restore += watch.lap();
    for (auto frame = past_.rbegin(); frame != past_.rend(); ++frame) {
      const FrameCalls& calls = frame->calls;
      for (std::size_t i = 0; i < calls.gone.size(); ++i) id_of_[calls.removed[i]] = calls.gone[i];
    }
    for (auto& frame : past_) {
      watch.lap();
      if (!goes_back || &frame != &past_.front()) frame.start = world_.snapshot();
      seconds_.snapshot += watch.lap();
      play(frame.calls);
    }
  }

  void list_movers() {
    movers_.clear();
    read_positions_.ids.clear();
    place_of_.resize(id_of_.size());
    for (auto number = static_cast<std::uint32_t>(input_.static_count); number < id_of_.size();
         ++number) {
      if (input_.bodies_come_and_go && !input_.scene->bodies[number].enabled) continue;
      place_of_[number] = static_cast<std::uint32_t>(movers_.size());
      movers_.push_back(number);
      read_positions_.ids.push_back(id_of_[number]);
    }
    for (BodyColumns* columns : {&read_positions_, &read_velocities_}) {
      columns->xs.resize(movers_.size());
      columns->ys.resize(movers_.size());
    }
  }

  void read_back() {
    const Stopwatch watch;
    std::vector<BodyId>& ids = read_positions_.ids;
    for (const std::uint32_t number : calls_.added) {
      if (number >= input_.static_count) ids[place_of_[number]] = id_of_[number];
    }
    world_.get_positions(ids, read_positions_.xs, read_positions_.ys);
    world_.get_velocities(ids, read_velocities_.xs, read_velocities_.ys);
    seconds_.update += watch.seconds();
  }

  const SceneInput& input_;
  Method asked_;
  WorldCall call_;
  std::size_t rollback_;
  AnyWorld world_;
  std::vector<ShapeId> shapes_;
  /// From the scene's numbers to the World's ids, and back from their indices.
  std::vector<BodyId> id_of_;
  std::vector<std::uint32_t> number_of_;

  std::optional<GameCalls> game_;
  FrameCalls calls_;
  /// The latest is last.
  std::deque<PastFrame<AnyWorld>> past_;
  /// The moving bodies that a step reads back, and the place of each among them.
  std::vector<std::uint32_t> movers_, place_of_;

  // What those calls gave.
  Events found_events_;
  std::set<std::pair<BodyId, BodyId>> lasting_;
  std::span<const Impact> found_impacts_;
  std::span<const Contact> found_contacts_;
  BodyColumns read_positions_, read_velocities_;
  std::vector<BodyId> new_ids_;
  CallSeconds seconds_;

  // The same in the scene's numbers.
  std::vector<Pair> pairs_;
  std::vector<Impact> impacts_;
  std::vector<Contact> contacts_;
  std::vector<float> x_, y_, vx_, vy_;
};

}  // namespace

std::unique_ptr<SceneMethod> world_method(const SceneInput& input, const Options& options,
                                          WorldCall call) {
  return std::make_unique<WorldMethod<World>>(input, options, call);
}

std::unique_ptr<SceneMethod> c_world_method(const SceneInput& input, const Options& options,
                                            WorldCall call) {
  return std::make_unique<WorldMethod<CWorld>>(input, options, call);
}

Work work_of(const Stats& stats, Method asked) {
  Work work{.tests = stats.tests, .candidates = stats.candidates, .bytes = stats.bytes};
  if (stats.cell_size > 0) work.chosen = fmt::format("cell_size={:.3g}", stats.cell_size);
  if (asked == Method::automatic) work.chosen += fmt::format(" method={}", name(stats.method));
  return work;
}

}  // namespace graze::bench
