// The part of BodyStore that keeps children with their parents. A child's columns are always up to
// date, so no reader of the store need know about families.

#include <cfloat>
#include <string>
#include <vector>

#include "bodies/body_store.hpp"
#include "checks.hpp"
#include "float_mode.hpp"
#include "graze/views.hpp"

namespace graze::detail {
namespace {

Vec2 arm_of(const Transform& parent, const Transform& offset) {
  return place(offset.position,
               {.position = {}, .turn = direction(parent.angle), .scale = parent.scale});
}

/// A child stops at the limit on coordinates, so that its parent can always be moved.
Vec2 end_of_arm(Vec2 parent, Vec2 arm) {
  return {std::clamp(parent.x + arm.x, -max_coordinate, max_coordinate),
          std::clamp(parent.y + arm.y, -max_coordinate, max_coordinate)};
}

float angle_under(const Transform& parent, const Transform& offset) {
  const bool mirrors = (parent.scale.x < 0) != (parent.scale.y < 0);
  return std::clamp(parent.angle + (mirrors ? -offset.angle : offset.angle), -FLT_MAX, FLT_MAX);
}

std::string body_name(std::uint32_t index) {
  return "the body with index " + std::to_string(index);
}

}  // namespace

void BodyStore::refuse_to_move(std::uint32_t child) {
  throw Error(body_name(child) +
              " is attached to another, so it cannot be placed by itself: attach it again with a "
              "new offset, or detach it");
}

void BodyStore::attach(std::uint32_t child, std::uint32_t parent, const Transform& offset) {
  require_transform(offset, {});
  const bool may_be_cycle = families.root_of(child) == families.root_of(parent);
  for (std::uint32_t above = parent; may_be_cycle && above != Families::none;
       above = families.parent_of(above)) {
    if (above != child) continue;
    throw Error(body_name(child) + " cannot be attached to " +
                (child == parent ? "itself" : body_name(parent) + ", which is attached to it"));
  }
  require_family_scale(child, child_scale(traits[parent].scale, offset), traits[child].shape);
  families.make_room(std::size_t{std::max(child, parent)} + 1);

  families.attachments[child] = attachment_of(get(child), offset);
  if (families.is_child(child)) families.unlink(child);
  families.link(child, parent);
  unsaved.mark(child);
  settle_family(child);
}

void BodyStore::detach(std::uint32_t child) {
  if (!families.is_child(child)) return;
  const Body body = get(child);
  families.unlink(child);
  write(child, body);
  settle_family(child);
}

void BodyStore::require_family_scale(std::uint32_t top, Vec2 scale, std::uint32_t shape) const {
  require_transform({.scale = scale}, shapes_[shape].extent);
  if (families.first_child_of(top) == Families::none || scale == traits[top].scale) return;
  // The bodies from the top down to the one in hand, with the scales that they would get.
  std::vector<std::pair<std::uint32_t, Vec2>> path{{top, scale}};
  families.for_each_below(top, [&](std::uint32_t child, std::uint32_t parent) {
    while (path.back().first != parent) path.pop_back();
    path.emplace_back(child, child_scale(path.back().second, families.attachments[child].offset));
    try {
      require_transform({.scale = path.back().second}, shapes_[traits[child].shape].extent);
    } catch (const Error& error) {
      throw Error("for " + body_name(child) + ", which is attached, " + error.what());
    }
  });
}

void BodyStore::require_family_edit(std::uint32_t index, const Body& body,
                                    std::uint32_t shape) const {
  const bool keeps_pose = body.position == position(index) && body.angle == angles[index] &&
                          body.scale == traits[index].scale;
  if (!keeps_pose) require_root(index);
  require_family_scale(index, body.scale, shape);
}

void BodyStore::settle_family(std::uint32_t top) {
  const DefaultFloatMode mode;
  const auto settle = [&](std::uint32_t child, std::uint32_t parent) {
    const Families::Attachment& own = families.attachments[child];
    Traits& child_traits = traits[child];
    const Vec2 scale = child_scale(traits[parent].scale, own.offset);
    const bool is_static = own.is_static && traits[parent].is_static;
    const Role role = role_of(own.enabled && is_enabled(parent), is_static);
    const bool differs = !same_bits(scale.x, child_traits.scale.x) ||
                         !same_bits(scale.y, child_traits.scale.y) || role != roles[child] ||
                         families.roots[child] != families.roots[parent];
    families.roots[child] = families.roots[parent];
    origins[child].radius = scale_radius(shapes_[child_traits.shape].extent.radius, scale);
    child_traits.scale = scale;
    child_traits.is_static = is_static;
    child_traits.is_kinematic = true;
    has_kinematics_ = true;
    if (differs) set_role(child, role);
    follow(child, parent);
  };
  if (families.is_child(top)) {
    settle(top, families.parent_of(top));
  } else {
    families.roots[top] = top;
  }
  families.for_each_below(top, settle);
}

void BodyStore::follow(std::uint32_t child, std::uint32_t parent) {
  const Transform above = transform(parent);
  const Transform& offset = families.attachments[child].offset;
  families.arms[child] = arm_of(above, offset);
  write_position(child, end_of_arm(above.position, families.arms[child]));
  write_angle(child, angle_under(above, offset));
  const std::uint32_t root = families.roots[child];
  velocities[child] = roles[root] == Role::moving_body ? velocities[root] : Vec2{};
}

void BodyStore::lead_family(std::uint32_t body) {
  if (families.is_child(body) || !families.is_member(body)) return;
  const DefaultFloatMode mode;
  families.for_each_below(
      body, [&](std::uint32_t child, std::uint32_t parent) { follow(child, parent); });
}

void BodyStore::lead_families(std::span<const BodyId> ids) {
  if (families.empty()) return;
  for (const BodyId id : ids) lead_family(id.index);
}

void BodyStore::carry_children() {
  if (families.empty()) return;
  families.for_each_root([&](std::uint32_t root) {
    if (roles[root] != Role::moving_body) return;
    families.for_each_below(root, [&](std::uint32_t child, std::uint32_t parent) {
      const Vec2 end = end_of_arm(position(parent), families.arms[child]);
      origins[child].x = end.x;
      origins[child].y = end.y;
      velocities[child] = velocities[root];
    });
  });
  mark_all_moved();
}

void BodyStore::cut_from_parent(std::uint32_t child) {
  families.unlink(child);
  families.roots[child] = child;
}

/// Leaves go first. A descendant whose generation is 0 is listed too, and is left to the caller.
void BodyStore::remove_family_below(std::uint32_t top) {
  for (std::uint32_t body = top; families.first_child_of(top) != Families::none;) {
    while (families.first_child_of(body) != Families::none) body = families.first_child_of(body);
    const std::uint32_t leaf = std::exchange(body, families.parent_of(body));
    cut_from_parent(leaf);
    if (generations[leaf] != 0) shapes_.release(vacate(id_of(leaf)));
  }
  if (families.is_child(top)) cut_from_parent(top);
}

}  // namespace graze::detail
