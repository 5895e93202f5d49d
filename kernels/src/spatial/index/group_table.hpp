#pragma once

#include <array>
#include <bit>

#include "spatial/index/layers.hpp"

namespace graze::detail {

inline constexpr std::size_t max_groups = 32;

/// One bit for each group.
using GroupSet = std::uint32_t;

inline GroupSet only_group(std::size_t group) { return GroupSet{1} << group; }
inline bool has_group(GroupSet groups, std::size_t group) { return (groups >> group & 1U) != 0; }

template <class Visit>
void for_each_group(GroupSet groups, Visit visit) {
  for (; groups != 0; groups &= groups - 1) {
    visit(static_cast<std::size_t>(std::countr_zero(groups)));
  }
}

/// All that decides which bodies pair, and which a query may find.
struct GroupKey {
  Layers layers;
  bool is_static = false;
  bool is_sensor = false;
  friend bool operator==(const GroupKey&, const GroupKey&) = default;
};

/// Sorts bodies into groups by their keys, so that layers are settled once for two whole groups,
/// before any search. The first 28 keys in use get a group each. Further ones share four mixed
/// groups, one for each mix of static and sensor, and there the layers are checked pair by pair.
class GroupTable {
 public:
  /// The groups whose members differ in their layers.
  static constexpr GroupSet mixed = GroupSet{15} << (max_groups - 4);

  /// The group that a new member would join.
  [[nodiscard]] std::size_t group_for(const GroupKey& key) const;
  /// Whether a member of a group may stay in it with this key.
  [[nodiscard]] bool is_own_group(std::size_t group, const GroupKey& key) const {
    return group < own_groups && keys_[group] == key;
  }
  void add_member(std::size_t group, const GroupKey& key);
  void close(std::size_t group) { in_use_ &= ~only_group(group); }

  [[nodiscard]] GroupSet in_use() const { return in_use_; }
  [[nodiscard]] GroupSet statics() const { return in_use_ & statics_; }
  [[nodiscard]] GroupSet movers() const { return in_use_ & ~statics_; }
  [[nodiscard]] GroupSet sensors() const { return in_use_ & sensors_; }
  [[nodiscard]] const LayerSummary& layers(std::size_t group) const { return layers_[group]; }

  /// The groups that may have a member whose layers meet these.
  [[nodiscard]] GroupSet meeting(Layers layers) const {
    GroupSet found = 0;
    for_each_group(in_use_, [&](std::size_t group) {
      if (meet(layers, layers_[group].any)) found |= only_group(group);
    });
    return found;
  }
  /// The groups that may have a member with a layer in `mask`.
  [[nodiscard]] GroupSet on_layers(std::uint32_t mask) const {
    GroupSet found = 0;
    for_each_group(in_use_, [&](std::size_t group) {
      if ((layers_[group].any.layer & mask) != 0) found |= only_group(group);
    });
    return found;
  }
  /// The groups whose members may pair with a member of any of these.
  [[nodiscard]] GroupSet partners_of(GroupSet groups) const;

 private:
  static constexpr std::size_t own_groups = max_groups - 4;

  std::array<GroupKey, max_groups> keys_{};
  std::array<LayerSummary, max_groups> layers_{};
  GroupSet in_use_ = 0;
  GroupSet statics_ = 0;
  GroupSet sensors_ = 0;
};

}  // namespace graze::detail
