#include "checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "float_mode.hpp"
#include "placement.hpp"

namespace graze::detail {
namespace {

std::string item_name(std::string_view what, std::size_t index) {
  return std::string(what) + "[" + std::to_string(index) + "]";
}

void require_interval(const std::string& boxes, char axis, std::span<const float> min,
                      std::span<const float> max) {
  const std::string min_name = boxes + ".min_" + axis;
  require_coordinates(min_name, min);
  require_coordinates(boxes + ".max_" + axis, max);
  for (std::size_t i = 0; i < min.size(); ++i) {
    if (min[i] > max[i]) {
      refuse(item_name(min_name, i), min[i],
             std::string("it must be at most the box's max_") + axis + ", " + to_text(max[i]));
    }
  }
}

/// The value with the fewest decimals that read back as it, or "" if that takes too many.
std::string shortest(bool has_exponent, float value) {
  std::array<char, 64> text{};
  for (int decimals = 0; decimals <= 12; ++decimals) {
    std::snprintf(text.data(), text.size(), has_exponent ? "%.*e" : "%.*f", decimals,
                  static_cast<double>(value));
    if (std::strtof(text.data(), nullptr) == value) return text.data();
  }
  return "";
}

}  // namespace

// Before macOS 13.3, std::to_chars takes no float.
std::string to_text(float value) {
  const DefaultFloatMode mode;
  if (std::isnan(value)) return "nan";
  const std::string fixed = shortest(false, value);
  const std::string scientific = shortest(true, value);
  std::string text = !fixed.empty() && fixed.size() <= scientific.size() ? fixed : scientific;
  std::replace(text.begin(), text.end(), ',', '.');  // The program may have set a locale.
  return text;
}

void refuse(std::string_view what, float value, std::string_view rule) {
  throw Error(std::string(what) + " is " + to_text(value) + ", but " + std::string(rule));
}

void refuse_coordinate(std::string_view what, float value) {
  refuse(what, value, "it must be finite and at most 2^40 in size");
}

void refuse_coordinate(std::string_view what, Vec2 value) {
  if (!in_range(value.x)) refuse_coordinate(std::string(what) + ".x", value.x);
  refuse_coordinate(std::string(what) + ".y", value.y);
}

void require_radius(std::string_view what, float value) {
  require_coordinate(what, value);
  if (value < 0) refuse(what, value, "a radius must not be negative");
}

Box checked_box(const Box& box) {
  const Vec2 low{box.min_x, box.min_y};
  const Vec2 high{box.max_x, box.max_y};
  require_coordinate("the box's min", low);
  require_coordinate("the box's max", high);
  return box_around(low, high);
}

void require_coordinates(std::string_view what, std::span<const float> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!in_range(values[i])) require_coordinate(item_name(what, i), values[i]);
  }
}

void require_radii(std::string_view what, std::span<const float> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!in_range(values[i]) || values[i] < 0) require_radius(item_name(what, i), values[i]);
  }
}

void require_boxes(std::string_view what, const BoxView& boxes) {
  require_interval(std::string(what), 'x', boxes.min_x, boxes.max_x);
  require_interval(std::string(what), 'y', boxes.min_y, boxes.max_y);
}

void require_lengths(std::string_view call, std::initializer_list<std::size_t> lengths) {
  for (const std::size_t length : lengths) {
    if (length != *lengths.begin()) {
      throw Error(std::string(call) + " got spans of " + std::to_string(*lengths.begin()) +
                  " and " + std::to_string(length) + " items, but they must have one length");
    }
  }
}

void require_lengths(std::string_view call, const BoxView& boxes, std::size_t length) {
  require_lengths(call, {length, boxes.min_x.size(), boxes.min_y.size(), boxes.max_x.size(),
                         boxes.max_y.size(), boxes.layer.empty() ? length : boxes.layer.size(),
                         boxes.mask.empty() ? length : boxes.mask.size()});
}

void require_body_count(std::size_t count) {
  if (count > max_bodies) {
    throw Error(std::to_string(count) + " objects are too many: the limit is " +
                std::to_string(max_bodies));
  }
}

}  // namespace graze::detail
