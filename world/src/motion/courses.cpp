#include "motion/courses.hpp"

#include "motion/tolerance.hpp"

namespace graze::detail::motion {
namespace {

constexpr std::size_t most_records_scanned = 24;
constexpr std::size_t fewest_slots = 64;

}  // namespace

void Courses::clear() {
  has_statics_ = scene_.index.groups().statics() != 0;
  has_grid_ = false;
  if (records_.size() == 0) records_.push_back({});
  records_.resize(1);
  slots_.resize(fewest_slots);
  std::fill_n(slots_.begin(), fewest_slots, 0);
}

void Courses::rehash(std::size_t slot_count) {
  slots_.resize(slot_count);
  std::fill(slots_.begin(), slots_.end(), 0);
  for (std::uint32_t record = 1; record < records_.size(); ++record) {
    slots_[slot_of(records_[record].body)] = record;
  }
}

Course& Courses::edit(std::uint32_t body) {
  if (2 * records_.size() > slots_.size()) rehash(2 * slots_.size());
  std::uint32_t& record = slots_[slot_of(body)];
  if (record == 0) {
    records_.push_back(records_[0]);
    record = static_cast<std::uint32_t>(records_.size() - 1);
    Course& course = records_[record];
    course.position = bodies_.position(body);
    course.velocity = bodies_.velocities[body];
    course.body = body;
  }
  return records_[record];
}

Box Courses::reach(std::uint32_t body, double until) const {
  const Vec2 position = start(body);
  const Box bounds = shape_at(scene_, body, position).bounds(scene_.context.kernels);
  const Box swept = swept_box(bounds, rounded(velocity(body) * (until - (*this)[body].time)));
  return grown(swept, 4 * tolerance_of(swept, position));
}

void Courses::add_course(std::uint32_t body, const Box& reach) {
  if (!has_grid_ && records_.size() > most_records_scanned) {
    grid_.reset(first_.grid().cell_size() / 2, records_.size());
    for (const Course& course : records()) {
      if (course.claim != no_box) grid_.add(course.body, course.claim);
    }
    has_grid_ = true;
  }
  if (has_grid_) grid_.add(body, reach);
  Box& claim = edit(body).claim;
  claim = joined(claim, reach);
}

void Courses::find_in(const Box& box, Buffer<std::uint32_t>& found) const {
  found.clear();
  first_.grid().find(box, found);
  if (has_grid_) return grid_.for_each_in(box, [&](std::uint32_t body) { found.push_back(body); });
  for (const Course& course : records()) {
    if (overlap(course.claim, box)) found.push_back(course.body);
  }
}

void Courses::find_neighbours(std::uint32_t body, const Box& box,
                              Buffer<std::uint32_t>& found) const {
  found.clear();
  if (!has_neighbours(body)) return;
  find_in(box, found);
  std::uint32_t* end = std::remove_if(found.begin(), found.end(),
                                      [&](std::uint32_t other) { return !can_pair(body, other); });
  std::sort(found.begin(), end);
  end = std::unique(found.begin(), end);
  found.resize(static_cast<std::size_t>(end - found.begin()));
}

}  // namespace graze::detail::motion
