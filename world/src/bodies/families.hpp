#pragma once

#include "graze/detail/buffer.hpp"
#include "graze/shapes.hpp"

namespace graze::detail {

/// Which bodies are attached to which. A family is a tree, and its root is the one member that is
/// not a child. The columns reach only as far as the last body that has ever been in a family.
class Families {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// What a child has of its own. BodyStore's columns hold what follows from this and the parent.
  struct Attachment {
    Transform offset;
    bool is_static = false;
    bool is_kinematic = false;
    bool enabled = false;
  };

  [[nodiscard]] bool empty() const { return first_root_ == none; }
  [[nodiscard]] std::uint32_t parent_of(std::uint32_t body) const {
    return body < links_.size() ? links_[body].parent : none;
  }
  [[nodiscard]] std::uint32_t first_child_of(std::uint32_t body) const {
    return body < links_.size() ? links_[body].first_child : none;
  }
  [[nodiscard]] bool is_child(std::uint32_t body) const { return parent_of(body) != none; }
  [[nodiscard]] bool is_member(std::uint32_t body) const {
    return body < links_.size() && (links_[body].parent & links_[body].first_child) != none;
  }
  /// A body in no family is its own root.
  [[nodiscard]] std::uint32_t root_of(std::uint32_t body) const {
    return body < roots.size() ? roots[body] : body;
  }

  /// After this, linking bodies below `slots` cannot fail.
  void make_room(std::size_t slots);
  /// The child must have no parent. Neither of these updates `roots`.
  void link(std::uint32_t child, std::uint32_t parent);
  void unlink(std::uint32_t child);

  template <class Visit>
  void for_each_root(Visit visit) const {
    for (std::uint32_t root = first_root_; root != none; root = links_[root].next) visit(root);
  }
  /// Calls visit(child, parent) for the descendants of a member, each after its parent.
  template <class Visit>
  void for_each_below(std::uint32_t top, Visit visit) const {
    std::uint32_t body = top;
    for (;;) {
      if (links_[body].first_child != none) {
        body = links_[body].first_child;
      } else {
        while (body != top && links_[body].next == none) body = links_[body].parent;
        if (body == top) return;
        body = links_[body].next;
      }
      visit(body, links_[body].parent);
    }
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(roots, attachments, arms, links_); }

  // These are by body.
  Buffer<std::uint32_t> roots;
  Buffer<Attachment> attachments;
  /// From a child's parent to the child, in the world's axes.
  Buffer<Vec2> arms;

 private:
  /// The children of one parent form a list, and so do the roots.
  struct Links {
    std::uint32_t parent = none;
    std::uint32_t first_child = none;
    std::uint32_t next = none;
    std::uint32_t previous = none;
  };

  std::uint32_t& head_of_list(std::uint32_t body);
  void join_list(std::uint32_t body);
  void leave_list(std::uint32_t body);

  Buffer<Links> links_;
  std::uint32_t first_root_ = none;
};

}  // namespace graze::detail
