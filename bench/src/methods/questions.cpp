#include "methods/questions.hpp"

#include "graze/scenarios/generate.hpp"
#include "ground/geometry/plane.hpp"

namespace graze::bench {

std::vector<GroupQuestions> questions_of(const SceneInput& input, const Frame& frame,
                                         std::size_t number) {
  std::vector<GroupQuestions> all;
  for (const scenarios::Group& group : input.game->groups) {
    const scenarios::Calls& calls = group.calls;
    if (calls.rays + calls.queries == 0) continue;
    const auto for_each_asker = [&](double each, auto ask) {
      const double rate = each * static_cast<double>(group.turns.size());
      const std::size_t end = scenarios::turns_due(rate, number + 1);
      for (std::size_t turn = scenarios::turns_due(rate, number); turn < end; ++turn) {
        ask(group.turns[turn % group.turns.size()] - input.static_count);
      }
    };
    GroupQuestions& asked = all.emplace_back(GroupQuestions{calls.sees});
    for_each_asker(calls.rays, [&](std::size_t i) {
      const Vec2 way = rounded(unit({frame.vx[i], frame.vy[i]}) * calls.ray_length);
      asked.from_x.push_back(frame.x[i]);
      asked.from_y.push_back(frame.y[i]);
      asked.to_x.push_back(frame.x[i] + way.x);
      asked.to_y.push_back(frame.y[i] + way.y);
    });
    for_each_asker(calls.queries, [&](std::size_t i) {
      asked.x.push_back(frame.x[i]);
      asked.y.push_back(frame.y[i]);
      asked.radius.push_back(static_cast<float>(calls.query_radius));
    });
  }
  return all;
}

}  // namespace graze::bench
