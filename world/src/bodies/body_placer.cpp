#include "bodies/body_placer.hpp"

#include <array>

#include "angle.hpp"
#include "compiler.hpp"
#include "counting_sort.hpp"

namespace graze::detail {
namespace {

/// Bodies are reordered only within a block, so that memory is still read nearly in order.
constexpr std::size_t placing_block = 1024;

constexpr std::size_t longest_run = 256;

/// Fewer bodies of one shape than this are bounded one at a time, with their edges in the lanes.
constexpr std::size_t shortest_run = 4;

}  // namespace

void BodyPlacer::admit(std::uint32_t body) {
  if (body >= forms_.size()) forms_.resize(bodies_.slot_count());
  const BodyStore::Traits& traits = bodies_.traits[body];
  forms_[body] = shapes_[traits.shape].form;
  if (is_centred_circle(body)) return;
  // A few walls that were added first should not cost memory for all the circles after them.
  if (body >= placements_.size()) {
    placements_.resize(std::min(bodies_.slot_count(), 8 * (std::size_t{body} + 1)));
  }
  placements_[body] = {.pose = {.position = {}, .turn = {1, 0}, .scale = traits.scale},
                       .angle = 0,
                       .shape = traits.shape};
}

const Pose& BodyPlacer::update_pose(std::uint32_t body) {
  Placement& placement = placements_[body];
  placement.pose.position = bodies_.position(body);
  if (const float angle = bodies_.angles[body]; angle != placement.angle) {
    placement.angle = angle;
    placement.pose.turn = direction(angle);
    forms_[body] = placed_form(shapes_[placement.shape].form, placement.pose);
  }
  return placement.pose;
}

Box BodyPlacer::place_one(std::uint32_t body) {
  if (!is_centred_circle(body)) update_pose(body);
  return placed()[body].bounds(context_.kernels);
}

void BodyPlacer::place_all(BoxBuffers& boxes, bool only_centred_circles) {
  if (only_centred_circles) {
    context_.team.share(boxes.size(), 16384, [&](Range range) {
      context_.kernels.bound_circles(bodies_.origins.data(), boxes.ids(), range, boxes.columns());
    });
  } else {
    context_.team.share(boxes.size(), placing_block,
                        [&](Range range) { place_runs(boxes, range); });
  }
}

void BodyPlacer::place_runs(BoxBuffers& boxes, Range range) {
  const std::uint32_t* const ids = boxes.ids();
  for (Range run{range.begin, range.begin}; run.end < range.end; run.begin = run.end) {
    const std::uint32_t key = run_key(ids[run.begin]);
    const std::size_t limit = std::min(range.end, run.begin + longest_run);
    while (run.end < limit && run_key(ids[run.end]) == key) ++run.end;
    // A run skips about in its block, so the hardware cannot tell that the next block will follow.
    const std::size_t end = std::min(run.end + placing_block, boxes.size());
    for (std::size_t i = run.begin + placing_block; i < end; ++i) {
      GRAZE_PREFETCH(placements_.data() + std::min<std::size_t>(ids[i], placements_.size()));
      GRAZE_PREFETCH(&bodies_.origins[ids[i]]);
    }
    place_run(boxes, run);
  }
}

void BodyPlacer::place_run(BoxBuffers& boxes, Range run) {
  const std::uint32_t* const ids = boxes.ids() + run.begin;
  const std::size_t count = run.end - run.begin;
  if (count < shortest_run) {
    for (std::size_t i = 0; i < count; ++i) boxes.set_box(run.begin + i, place_one(ids[i]));
    return;
  }
  if (is_centred_circle(ids[0])) {
    return context_.kernels.bound_circles(bodies_.origins.data(), boxes.ids(), run,
                                          boxes.columns());
  }

  struct alignas(64) {
    float x[longest_run], y[longest_run];
    float cosine[longest_run], sine[longest_run];
    float scale_x[longest_run], scale_y[longest_run];
  } poses;
  bool has_turned = false;
  for (std::size_t i = 0; i < count; ++i) {
    Placement& placement = placements_[ids[i]];
    const Vec2 position = bodies_.position(ids[i]);
    placement.pose.position = position;
    poses.x[i] = position.x;
    poses.y[i] = position.y;
    poses.cosine[i] = placement.pose.turn.x;
    poses.sine[i] = placement.pose.turn.y;
    poses.scale_x[i] = placement.pose.scale.x;
    poses.scale_y[i] = placement.pose.scale.y;
    has_turned |= bodies_.angles[ids[i]] != placement.angle;
  }
  if (has_turned) {
    update_turns({ids, count});
    for (std::size_t i = 0; i < count; ++i) {
      poses.cosine[i] = placements_[ids[i]].pose.turn.x;
      poses.sine[i] = placements_[ids[i]].pose.turn.y;
    }
  }
  context_.kernels.bound_poses(
      shapes_.outline(placements_[ids[0]].shape),
      {poses.x, poses.y, poses.cosine, poses.sine, poses.scale_x, poses.scale_y}, {0, count},
      boxes.columns_from(run.begin));
}

void BodyPlacer::update_turns(std::span<const std::uint32_t> run) {
  std::array<std::uint32_t, longest_run> turned;
  std::array<float, longest_run + max_width> angles;
  std::size_t count = 0;
  for (const std::uint32_t body : run) {
    const float angle = bodies_.angles[body];
    if (std::fabs(angle) > max_small_angle) update_pose(body);
    turned[count] = body;
    angles[count] = angle;
    count += std::size_t{angle != placements_[body].angle};
  }
  if (count == 0) return;
  std::fill_n(&angles[count], max_width, 0.0F);
  std::array<float, longest_run> cosines;
  std::array<float, longest_run> sines;
  context_.kernels.directions(angles.data(), count, cosines.data(), sines.data());

  const Form form = shapes_[placements_[run[0]].shape].form;
  for (std::size_t i = 0; i < count; ++i) {
    Placement& placement = placements_[turned[i]];
    placement.angle = angles[i];
    placement.pose.turn = {cosines[i], sines[i]};
    if (form == Form::box) forms_[turned[i]] = placed_form(form, placement.pose);
  }
}

/// A counting sort of each block, on the low bits of the shapes' numbers.
void BodyPlacer::gather_shapes(std::span<std::uint32_t> bodies) const {
  constexpr std::uint32_t key_count = 256;
  for (std::size_t first = 0; first < bodies.size(); first += placing_block) {
    const auto block = bodies.subspan(first, std::min(placing_block, bodies.size() - first));
    std::array<std::uint32_t, placing_block> unsorted;
    std::array<std::uint32_t, key_count> starts{};
    std::copy(block.begin(), block.end(), unsorted.begin());
    const auto key_of = [&](std::size_t i) { return run_key(unsorted[i]) % key_count; };
    count_by_key(block.size(), key_of, starts.data());
    counts_to_starts(starts.data(), key_count);
    deal_by_key(block.size(), key_of, starts.data(),
                [&](std::size_t i, std::uint32_t place) { block[place] = unsorted[i]; });
  }
}

}  // namespace graze::detail
