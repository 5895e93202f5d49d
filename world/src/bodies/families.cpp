#include "bodies/families.hpp"

#include "shapes/slots.hpp"

namespace graze::detail {

void Families::make_room(std::size_t slots) {
  extend(attachments, slots);
  extend(arms, slots);
  roots.reserve(slots);
  while (roots.size() < slots) roots.push_back(static_cast<std::uint32_t>(roots.size()));
  extend(links_, slots);
}

void Families::link(std::uint32_t child, std::uint32_t parent) {
  if (is_member(child)) leave_list(child);
  if (!is_member(parent)) join_list(parent);
  links_[child].parent = parent;
  join_list(child);
}

void Families::unlink(std::uint32_t child) {
  leave_list(child);
  const std::uint32_t parent = std::exchange(links_[child].parent, none);
  if (!is_member(parent)) leave_list(parent);
  if (is_member(child)) join_list(child);
}

std::uint32_t& Families::head_of_list(std::uint32_t body) {
  return is_child(body) ? links_[links_[body].parent].first_child : first_root_;
}

void Families::join_list(std::uint32_t body) {
  const std::uint32_t next = std::exchange(head_of_list(body), body);
  links_[body].next = next;
  links_[body].previous = none;
  if (next != none) links_[next].previous = body;
}

void Families::leave_list(std::uint32_t body) {
  const Links& links = links_[body];
  (links.previous == none ? head_of_list(body) : links_[links.previous].next) = links.next;
  if (links.next != none) links_[links.next].previous = links.previous;
}

}  // namespace graze::detail
