// Each body is drawn once, where it first stands, and SVG's own animation moves it from there.

#include <fmt/format.h>

#include <array>

#include "ground/geometry/predicates.hpp"
#include "ground/svg/scene_view.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

constexpr double frames_a_second = 60;

SvgAttributes colour_of_group(std::size_t group) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  const char* colour = colours.at(group % colours.size());
  return {{"fill", colour}, {"stroke", colour}};
}

class Animator {
 public:
  Animator(const Film& film, const SceneView& view, bool y_down, Svg& svg)
      : film_(film), view_(view), y_down_(y_down), svg_(svg) {}

  void draw(const Track& track, const scenarios::Outline& outline) {
    const Body& body = track.body;
    const bool is_wall = body.is_static && !body.is_sensor;
    svg_.open("g", is_wall ? SvgAttributes{{"class", "static"}} : colour_of_group(track.group));
    if (track.frames != film_.frames) show_while_present(track);
    const double x = view_.x(body.position);
    const double y = view_.y(body.position);
    if (!track.positions.empty()) {
      transform(track, "translate", [&](std::size_t i) {
        return fmt::format("{:.1f} {:.1f}", view_.x(track.positions[i]) - x,
                           view_.y(track.positions[i]) - y);
      });
    }
    if (std::any_of(track.angles.begin(), track.angles.end(),
                    [&](float angle) { return angle != body.angle; })) {
      transform(track, "rotate", [&](std::size_t i) {
        const float turn = track.angles[i] - body.angle;
        return fmt::format("{:.1f} {:.1f} {:.1f}", y_down_ ? turn : -turn, x, y);
      });
    }
    std::vector<Vec2> placed(outline.vertices.size());
    place_outline(outline, scenarios::transform_of(body), placed.data());
    draw_outline(svg_, view_, outline, placed, placed_radius(outline, body.scale) * view_.scale);
    svg_.close();
  }

 private:
  void animate(const char* tag, SvgAttributes attributes) {
    attributes.insert(
        attributes.end(),
        {{"dur", fmt::format("{:.4f}s", static_cast<double>(film_.frames) / frames_a_second)},
         {"calcMode", "discrete"},
         {"repeatCount", "indefinite"}});
    svg_.element(tag, attributes);
  }

  void show_while_present(const Track& track) {
    const auto at = [&](std::size_t frame) {
      return static_cast<double>(frame) / static_cast<double>(film_.frames);
    };
    animate("animate", {{"attributeName", "visibility"},
                        {"values", "hidden;visible;hidden"},
                        {"keyTimes", fmt::format("0;{:.6f};{:.6f}", at(track.first_frame),
                                                 at(track.first_frame + track.frames))}});
  }

  /// It has a value for every frame of the film, which is its first or last where the body is
  /// absent.
  template <class Value>
  void transform(const Track& track, const char* type, Value value_at) {
    std::string values;
    for (std::size_t frame = 0; frame < film_.frames; ++frame) {
      const std::size_t i = std::max(frame, track.first_frame) - track.first_frame;
      values += (frame == 0 ? "" : ";") + value_at(std::min(i, track.frames - 1));
    }
    animate(
        "animateTransform",
        {{"attributeName", "transform"}, {"type", type}, {"additive", "sum"}, {"values", values}});
  }

  const Film& film_;
  const SceneView& view_;
  bool y_down_;
  Svg& svg_;
};

}  // namespace

std::string scene_animation(const Film& film, const PictureOptions& options) {
  io::Scene starts{film.shapes, {}, {}, {}};
  Box box = film.tracks.empty() ? Box{} : no_box;
  for (const Track& track : film.tracks) {
    starts.shape_of.push_back(track.shape);
    starts.bodies.push_back(track.body);
    for (const Vec2 at : track.positions) box = joined(box, {at.x, at.y, at.x, at.y});
  }
  for (const Box& one : scenarios::body_boxes(starts)) box = joined(box, one);

  const SceneView view(box, options);
  Svg svg(options.size, view.height + legend_height, {{"role", "img"}});
  svg.text("title", options.title);
  svg.style(scene_style);
  svg.element("rect", {{"class", "ground"}, {"width", "100%"}, {"height", "100%"}});
  const std::vector<scenarios::Outline> outlines = scenarios::outlines_of(film.shapes);
  Animator animator(film, view, options.y_down, svg);
  for (const Track& track : film.tracks) animator.draw(track, outlines[track.shape]);

  double x = picture_margin;
  for (std::size_t group = 0; group < film.groups.size(); ++group) {
    SvgAttributes key = colour_of_group(group);
    key.emplace_back("d", SvgPath().circle(x + 5, view.height + 10, 5).data());
    svg.element("path", key);
    svg.text("text", film.groups[group], {{"x", x + 15}, {"y", view.height + 14.5}});
    x += 30 + 8 * static_cast<double>(character_count(film.groups[group]));
  }
  svg.text("text",
           fmt::format("{} in {} by {} units; walls are grey", plural(film.frames, "frame"),
                       number_text(double{box.max_x} - box.min_x),
                       number_text(double{box.max_y} - box.min_y)),
           {{"x", picture_margin}, {"y", view.height + 36}});
  return svg.finish();
}

}  // namespace graze::bench
