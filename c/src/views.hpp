#pragma once

// The caller's columns, as the library's views.

#include <cstdint>
#include <span>

#include "graze.h"
#include "graze/query.hpp"
#include "graze/views.hpp"
#include "status.hpp"

namespace graze::c {

inline RayView view_of(const graze_rays& rays) {
  const std::size_t n = rays.count;
  return {array(rays.from_x, n, "from_x"), array(rays.from_y, n, "from_y"),
          array(rays.to_x, n, "to_x"), array(rays.to_y, n, "to_y")};
}

inline CircleView view_of(const graze_circles& circles) {
  const std::size_t n = circles.count;
  return {array(circles.x, n, "x"), array(circles.y, n, "y"), array(circles.radius, n, "radius")};
}

inline MovingCircleView view_of(const graze_moving_circles& circles) {
  const std::size_t n = circles.count;
  return {array(circles.x, n, "x"), array(circles.y, n, "y"), array(circles.radius, n, "radius"),
          array(circles.dx, n, "dx"), array(circles.dy, n, "dy")};
}

inline BoxView view_of(const graze_boxes& boxes) {
  const std::size_t n = boxes.count;
  return {array(boxes.min_x, n, "min_x"),
          array(boxes.min_y, n, "min_y"),
          array(boxes.max_x, n, "max_x"),
          array(boxes.max_y, n, "max_y"),
          {boxes.layer, boxes.layer != nullptr ? n : 0},
          {boxes.mask, boxes.mask != nullptr ? n : 0}};
}

inline CapsuleView view_of(const graze_capsules& capsules) {
  const std::size_t n = capsules.count;
  return {array(capsules.ax, n, "ax"), array(capsules.ay, n, "ay"), array(capsules.bx, n, "bx"),
          array(capsules.by, n, "by"), array(capsules.radius, n, "radius")};
}

inline PolygonView view_of(const graze_polygons& polygons) {
  if (polygons.count == 0) return {};
  const auto starts = array(polygons.offsets, polygons.count, "offsets");
  return {array(polygons.x, polygons.vertex_count, "x"),
          array(polygons.y, polygons.vertex_count, "y"),
          {starts.data(), starts.size() + 1}};
}

}  // namespace graze::c
