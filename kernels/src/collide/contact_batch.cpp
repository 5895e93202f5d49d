#include "collide/contact_batch.hpp"

#include <array>

#include "collide/lanes/contact_data.hpp"
#include "counting_sort.hpp"

namespace graze::detail {
namespace {

// A vector takes as long as its largest rings, so pairs of rings are put in order of their sizes,
// which are counted in steps of two vertices. The convex pairs go first.
constexpr std::size_t vertices_per_step = 2;
constexpr std::size_t size_steps = max_lane_ring / vertices_per_step;
constexpr std::size_t convex_classes = size_steps * size_steps;

/// How many pairs of rings go to a kernel at once.
constexpr std::size_t rings_per_call = 2 * max_width;

const ShapeInfo& ring_of(const PlacedBodies& bodies, BodyId body) {
  return (*bodies.shapes)[bodies.placements[body.index].shape];
}

std::size_t class_of(const ShapeInfo& a, const ShapeInfo& b) {
  const std::size_t larger = std::max(a.outline.edge_count, b.outline.edge_count);
  const std::size_t smaller = std::min(a.outline.edge_count, b.outline.edge_count);
  const bool are_convex = a.convex && b.convex;
  return (are_convex ? 0 : convex_classes) + (larger - 1) / vertices_per_step * size_steps +
         (smaller - 1) / vertices_per_step;
}

PosedRing posed_ring(const PlacedBodies& bodies, BodyId body, float sense) {
  const Placement& placement = bodies.placements[body.index];
  const Pose& pose = placement.pose;
  const Outline local = bodies.shapes->outline(placement.shape);
  return {.x = pose.position.x,
          .y = pose.position.y,
          .cosine = pose.turn.x,
          .sine = pose.turn.y,
          .scale_x = pose.scale.x,
          .scale_y = pose.scale.y,
          .vertex_count = static_cast<float>(local.edge_count),
          .sense = sense,
          .xs = local.edges.ax,
          .ys = local.edges.ay};
}

void run_ring_kernel(decltype(KernelTable::convex_contacts) kernel, const PlacedBodies& bodies,
                     std::span<Contact* const> contacts) {
  std::array<RingContact, rings_per_call> waiting;
  std::size_t count = 0;
  for (Contact* const contact : contacts) {
    // The ring with more vertices goes first.
    const bool swaps = ring_of(bodies, contact->a).outline.edge_count <
                       ring_of(bodies, contact->b).outline.edge_count;
    RingContact& item = waiting[count++];
    item.rings[std::size_t{swaps}] = posed_ring(bodies, contact->a, 1);
    item.rings[std::size_t{!swaps}] = posed_ring(bodies, contact->b, -1);
    item.contact = contact;
    if (count == rings_per_call || contact == contacts.back()) {
      kernel(waiting.data(), std::exchange(count, 0));
    }
  }
}

/// It is not inlined, so that its room on the stack is free again when the finder is called.
GRAZE_NOINLINE void measure_rings(const KernelTable& kernels, const PlacedBodies& bodies,
                                  std::span<Contact* const> contacts) {
  std::array<std::uint16_t, max_contact_batch> classes;
  std::array<std::uint32_t, 2 * convex_classes> starts{};
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    classes[i] = static_cast<std::uint16_t>(
        class_of(ring_of(bodies, contacts[i]->a), ring_of(bodies, contacts[i]->b)));
    ++starts[classes[i]];
  }
  counts_to_starts(starts.data(), starts.size());
  const std::size_t convex_count = starts[convex_classes];
  std::array<Contact*, max_contact_batch> order;
  deal_by_key(
      contacts.size(), [&](std::size_t i) { return classes[i]; }, starts.data(),
      [&](std::size_t i, std::uint32_t place) { order[place] = contacts[i]; });

  const std::span<Contact* const> sorted(order.data(), contacts.size());
  run_ring_kernel(kernels.convex_contacts, bodies, sorted.first(convex_count));
  run_ring_kernel(kernels.concave_contacts, bodies, sorted.subspan(convex_count));
}

}  // namespace

void finish_contacts(const KernelTable& kernels, const PlacedBodies& bodies, ManifoldFinder& finder,
                     std::span<Contact> contacts) {
  std::array<Contact*, max_contact_batch> rings;
  std::size_t ring_count = 0;
  for (Contact& contact : contacts) {
    const Form a = bodies.forms[contact.a.index];
    const Form b = bodies.forms[contact.b.index];
    if (a == Form::centred_circle && b == Form::centred_circle) continue;
    bodies.prefetch(contact.a.index);
    bodies.prefetch(contact.b.index);
    contact.depth = unsettled_depth;
    // An upright box counts as a ring beside one.
    if (std::max(a, b) == Form::ring && std::min(a, b) >= Form::box) rings[ring_count++] = &contact;
  }
  if (ring_count != 0) measure_rings(kernels, bodies, {rings.data(), ring_count});

  for (Contact& contact : contacts) {
    if (contact.depth != unsettled_depth) continue;
    const Manifold found = finder.find(kernels, bodies[contact.a.index], bodies[contact.b.index]);
    contact.point = rounded(found.point);
    contact.normal = rounded(found.penetration.normal);
    contact.depth = static_cast<float>(found.penetration.depth);
  }
}

}  // namespace graze::detail
