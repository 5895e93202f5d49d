// The awkward queries, through a World's single calls.

#include "graze/world.hpp"
#include "methods/queries/query_entries.hpp"

namespace graze::bench {
namespace {

using scenarios::Query;
using scenarios::Questions;

class WorldAwkward : public QueryMethod {
 public:
  WorldAwkward(const scenarios::QueryScene& scene, const Options& options)
      : scene_(scene), world_(options) {
    const bool is_heap = scene.query == Query::heap;
    circle_ = world_.add_shape(Circle{is_heap ? scenarios::heap_radius : scenarios::crowd_radius});
    for (std::size_t i = 0; i < scene.size; ++i) {
      ids_.push_back(world_.add_body(
          circle_,
          {.position = scene.crowd.at(i), .layer = scene.layer_of(i), .is_static = !is_heap}));
    }
    if (scene.query == Query::long_moves) mover_ = world_.add_body(circle_, {.is_kinematic = true});
  }

  void run(const scenarios::Crowd& crowd, const Questions& questions,
           QueryAnswers& answers) override {
    if (scene_.query == Query::heap) world_.set_positions(ids_, questions.x, questions.y);
    if (scene_.query == Query::far_nearest) {
      world_.remove_body(ids_[0]);
      ids_[0] = world_.add_body(circle_, {.position = crowd.at(0), .is_static = true});
    }
    for (std::uint32_t i = 0; i < questions.size(); ++i) ask(questions, i, answers);
  }

  [[nodiscard]] Work work() const override { return {.bytes = world_.stats().bytes}; }

 private:
  void ask(const Questions& questions, std::uint32_t i, QueryAnswers& answers) {
    const Vec2 at = questions.at(i);
    if (scene_.query == Query::long_beams) {
      world_.query_shape(Capsule{at, questions.uv(i), scenarios::crowd_radius}, found_);
      for (const BodyId body : found_) answers.sightings.push_back({i, body.index});
    } else if (scene_.query == Query::long_moves) {
      world_.set_position(mover_, at);
      answers.positions[i] = world_.move_and_slide(mover_, questions.uv(i), {.up = {}}).position;
    } else if (scene_.query == Query::heap) {
      answers.positions[i] = world_.move_and_slide(ids_[i], {}, {.up = {}}).position;
    } else if (const auto found = world_.nearest(at, INFINITY, {.mask = scene_.sought_layer()})) {
      answers.found[i] = {found->body.index, found->distance};
    }
  }

  const scenarios::QueryScene& scene_;
  World world_;
  ShapeId circle_;
  BodyId mover_;
  std::vector<BodyId> ids_;
  std::vector<BodyId> found_;
};

}  // namespace

QueryEntry library_awkward(Method method) {
  return {.name = std::string(name(method)),
          .summary = "a World's single calls",
          .queries = {Query::long_beams, Query::long_moves, Query::heap, Query::far_nearest,
                      Query::masked_nearest},
          .make =
              [method](const scenarios::QueryScene& scene, const MethodOptions& options) {
                return std::make_unique<WorldAwkward>(scene, Options{method, options.isa});
              },
          .axes = {.isa = true}};
}

}  // namespace graze::bench
