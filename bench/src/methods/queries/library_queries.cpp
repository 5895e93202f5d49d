// The query scenarios through a World's public calls. Bodies are added in the scene's order, so an
// index is a body's place in the scene.

#include "graze/world.hpp"
#include "ground/stopwatch.hpp"
#include "methods/queries/query_entries.hpp"

namespace graze::bench {
namespace {

using scenarios::Crowd;
using scenarios::Query;
using scenarios::QueryScene;
using scenarios::Questions;

/// Whether a frame's questions go to the library in one call, or in one call each.
enum class Calls : std::uint8_t { batched, single };

class WorldQueries : public QueryMethod {
 public:
  [[nodiscard]] Work work() const override {
    return {.bytes = world_.stats().bytes, .update_seconds = update_seconds_};
  }

 protected:
  WorldQueries(const QueryScene& scene, const Options& options)
      : query_(scene.query), world_(options) {}

  Query query_;
  World world_;
  std::optional<double> update_seconds_;
};

class WorldCasts : public WorldQueries {
 public:
  WorldCasts(const QueryScene& scene, const Options& options, Calls calls)
      : WorldQueries(scene, options), calls_(calls) {
    if (scene.obstacle) {
      const ShapeId shape = world_.add_shape(*scene.obstacle);
      for (const Transform& pose : scene.obstacle_poses)
        world_.add_body(shape, {.position = pose.position, .angle = pose.angle, .is_static = true});
    } else {
      for (const Box& box : scene.boxes)
        world_.add_body(world_.add_shape(box), {.is_static = true});
    }
    for (const Shape& caster : scene.casters) casters_.push_back(world_.add_shape(caster));
    if (asks_for_ray_hits(query_) && calls == Calls::batched) hits_.resize(scene.size);
  }

  void run(const Crowd& /*crowd*/, const Questions& questions, QueryAnswers& answers) override {
    const RayView rays{questions.x, questions.y, questions.u, questions.v};
    if (query_ == Query::shape_casts) {
      cast_each_shape(questions, answers);
    } else if (calls_ == Calls::single) {
      cast_each_ray(questions, answers);
    } else if (asks_for_ray_hits(query_)) {
      world_.cast_rays(rays, hits_);
    } else {
      world_.rays_blocked(rays, answers.blocked);
    }
  }

  void collect(QueryAnswers& answers) override {
    for (std::size_t i = 0; i < hits_.size(); ++i) answers.found[i] = found_of(hits_[i]);
  }

 private:
  static Found found_of(const std::optional<CastHit>& hit) {
    return hit ? Found{hit->body.index, hit->t} : Found{};
  }

  void cast_each_ray(const Questions& questions, QueryAnswers& answers) const {
    for (std::size_t i = 0; i < questions.size(); ++i) {
      const std::optional<CastHit> hit = world_.cast_ray({questions.at(i), questions.uv(i)});
      if (asks_for_ray_hits(query_)) {
        answers.found[i] = found_of(hit);
      } else {
        answers.blocked[i] = hit ? 1 : 0;
      }
    }
  }

  void cast_each_shape(const Questions& questions, QueryAnswers& answers) const {
    for (std::size_t i = 0; i < questions.size(); ++i) {
      const ShapeId caster = casters_[questions.caster[i]];
      answers.found[i] = found_of(world_.cast_shape(caster, {questions.at(i)}, questions.uv(i)));
    }
  }

  Calls calls_;
  std::vector<ShapeId> casters_;
  std::vector<CastHit> hits_;
};

class WorldCircles : public WorldQueries {
 public:
  WorldCircles(const QueryScene& scene, const Options& options) : WorldQueries(scene, options) {
    const ShapeId circle = world_.add_shape(Circle{scenarios::crowd_radius});
    for (std::size_t i = 0; i < scene.size; ++i) {
      ids_.push_back(world_.add_body(circle, {.position = scene.crowd.at(i)}));
    }
    if (query_ == Query::neighbours) radii_.assign(scene.size, scenarios::neighbour_distance);
    if (query_ == Query::nearest) nearest_.resize(scene.size);
  }

  void run(const Crowd& crowd, const Questions& questions, QueryAnswers& answers) override {
    if (query_ == Query::move_and_query) return move_and_query(crowd, answers);
    const Stopwatch watch;
    world_.set_positions(ids_, crowd.x, crowd.y);
    update_seconds_ = watch.seconds();
    if (query_ == Query::neighbours) {
      world_.query_circles({questions.x, questions.y, radii_}, matches_);
    } else {
      world_.nearest_each(questions.x, questions.y, INFINITY, nearest_);
    }
  }

  void collect(QueryAnswers& answers) override {
    for (const Match& match : matches_)
      answers.sightings.push_back({match.query, match.body.index});
    for (std::size_t i = 0; i < nearest_.size(); ++i) {
      answers.found[i] = {nearest_[i].body.index, nearest_[i].distance};
    }
  }

 private:
  void move_and_query(const Crowd& crowd, QueryAnswers& answers) {
    for (std::uint32_t i = 0; i < ids_.size(); ++i) {
      world_.set_position(ids_[i], crowd.at(i));
      const Box around = scenarios::box_around(crowd.at(i), scenarios::look_around);
      for (const BodyId body : world_.query_box(around)) {
        answers.sightings.push_back({i, body.index});
      }
    }
  }

  std::vector<BodyId> ids_;
  std::vector<float> radii_;
  std::vector<Match> matches_;
  std::vector<Nearest> nearest_;
};

MakeQueryMethod world_queries(Method method, Calls calls) {
  return [=](const QueryScene& scene, const MethodOptions& given) -> std::unique_ptr<QueryMethod> {
    const Options options{.method = method, .isa = given.isa, .threads = given.threads};
    if (scene.boxes.empty()) return std::make_unique<WorldCircles>(scene, options);
    return std::make_unique<WorldCasts>(scene, options, calls);
  };
}

}  // namespace

std::vector<QueryEntry> library_query_methods() {
  const std::vector batched{Query::rays,           Query::line_of_sight,  Query::neighbours,
                            Query::nearest,        Query::rays_capsules,  Query::rays_turned_boxes,
                            Query::rays_pentagons, Query::rays_off_centre};
  const std::vector unbatched{Query::shape_casts, Query::move_and_query};
  const Axes lanes{.isa = true};
  const Axes lanes_and_threads{.isa = true, .threads = true};
  const std::string scanning = "a World that scans every body for each query";
  const std::string usual = "a World's own queries, in batches where it has them";
  const MakeQueryMethod naive = world_queries(Method::naive, Calls::batched);
  const MakeQueryMethod automatic = world_queries(Method::automatic, Calls::batched);
  return {
      {.name = "naive",
       .summary = scanning,
       .queries = batched,
       .make = naive,
       .axes = lanes_and_threads,
       .quadratic = true},
      {.name = "naive",
       .summary = scanning,
       .queries = unbatched,
       .make = naive,
       .axes = lanes,
       .quadratic = true},
      {.name = "auto",
       .summary = usual,
       .queries = batched,
       .make = automatic,
       .axes = lanes_and_threads},
      {.name = "auto", .summary = usual, .queries = unbatched, .make = automatic, .axes = lanes},
      {.name = "auto-single",
       .summary = "the same rays, one call at a time",
       .queries = {Query::rays, Query::line_of_sight},
       .make = world_queries(Method::automatic, Calls::single),
       .axes = lanes},
      library_walkers(Method::naive),
      library_walkers(Method::automatic),
      library_walkers_at_once(),
      library_awkward(Method::naive),
      library_awkward(Method::automatic),
  };
}

}  // namespace graze::bench
