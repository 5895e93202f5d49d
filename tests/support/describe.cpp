#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "support/samples.hpp"

namespace graze::test {
namespace {

std::string text(float value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.9g", static_cast<double>(value));
  return digits.data();
}

std::string text(Vec2 v) { return "{" + text(v.x) + ", " + text(v.y) + "}"; }

template <class T>
std::string text(const std::vector<T>& items) {
  if (items.size() > 64) return "{" + std::to_string(items.size()) + " items}";
  std::string list;
  for (const T& item : items) list += (list.empty() ? "" : ", ") + text(item);
  return "{" + list + "}";
}

std::string text(const Point& p) { return "Point{" + text(p.at) + "}"; }
std::string text(const Circle& c) {
  return "Circle{" + text(c.radius) + ", " + text(c.centre) + "}";
}
std::string text(const Box& b) {
  return "Box" + text(std::vector<float>{b.min_x, b.min_y, b.max_x, b.max_y});
}
std::string text(const Capsule& c) {
  return "Capsule{" + text(c.a) + ", " + text(c.b) + ", " + text(c.radius) + "}";
}
std::string text(const Chain& c) { return "Chain{" + text(c.paths) + ", " + text(c.radius) + "}"; }
std::string text(const Polygon& p) { return "Polygon::from_parts(" + text(p.parts()) + ")"; }

std::string text(const Item& item) {
  return describe(item.shape) + " at " + text(item.transform.position) + " angle " +
         text(item.transform.angle) + " scale " + text(item.transform.scale) + " motion " +
         text(item.motion);
}

}  // namespace

std::string describe(const Shape& shape) {
  return std::visit([](const auto& held) { return text(held); }, shape);
}

std::string describe(const ItemPair& pair) {
  return "\n  a: " + text(pair.a) + "\n  b: " + text(pair.b) + "\n";
}

}  // namespace graze::test
