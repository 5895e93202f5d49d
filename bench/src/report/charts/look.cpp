#include <array>
#include <utility>

#include "report/charts/chart.hpp"

namespace graze::bench {
namespace {

// Mostly Okabe and Ito's palette and Paul Tol's muted one, less the colours that vanish on white or
// on black. Two methods share a colour only if they never share a chart.
constexpr std::array<std::pair<std::string_view, std::string_view>, 29> method_colours{{
    {"auto", "#0072b2"},          {"grid", "#009e73"},         {"sweep", "#bdb429"},
    {"quadtree", "#e377a9"},      {"naive", "#d55e00"},        {"simd", "#0072b2"},
    {"naive-aos", "#e69f00"},     {"cell-list", "#9370db"},    {"textbook", "#d55e00"},
    {"sqrt", "#9370db"},          {"box2d", "#aa4499"},        {"chipmunk-hash", "#44bbb0"},
    {"chipmunk-tree", "#e8505b"}, {"boost-rtree", "#a6611a"},  {"cgal", "#7d8f69"},
    {"geos", "#44bbb0"},          {"boost", "#a6611a"},        {"discrete", "#cc6677"},
    {"vertex-only", "#009e73"},   {"pixel-mask", "#bdb429"},   {"box-only", "#e69f00"},
    {"circle-only", "#8c5bd6"},   {"memory-floor", "#858585"}, {"auto-single", "#009e73"},
    {"auto-events", "#56b4e9"},   {"embree", "#a6611a"},       {"nanoflann", "#7d8f69"},
    {"tile-mover", "#9370db"},    {"push-apart", "#9370db"},
}};

constexpr std::array<std::string_view, 4> spare_colours{"#ee3377", "#7a9a01", "#0099bb", "#b08968"};

// By name, so that a method keeps its colour whatever else was run.
std::string_view colour_of(std::string_view method) {
  for (const auto& [known, colour] : method_colours) {
    if (known == method) return colour;
  }
  std::size_t sum = 0;
  for (const char c : method) sum += static_cast<unsigned char>(c);
  return spare_colours.at(sum % spare_colours.size());
}

}  // namespace

Look look_of(std::string_view method, Role role) {
  constexpr std::array markers{Look::circle, Look::square, Look::diamond, Look::triangle,
                               Look::none};
  return {colour_of(method), markers.at(static_cast<std::size_t>(role))};
}

}  // namespace graze::bench
