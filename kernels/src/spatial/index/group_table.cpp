#include "spatial/index/group_table.hpp"

namespace graze::detail {

std::size_t GroupTable::group_for(const GroupKey& key) const {
  for (GroupSet rest = in_use_; rest != 0; rest &= rest - 1) {
    const auto group = static_cast<std::size_t>(std::countr_zero(rest));
    if (is_own_group(group, key)) return group;
  }
  const auto first_free = static_cast<std::size_t>(std::countr_one(in_use_));
  if (first_free < own_groups) return first_free;
  return own_groups + (key.is_static ? 1 : 0) + (key.is_sensor ? 2 : 0);
}

void GroupTable::add_member(std::size_t group, const GroupKey& key) {
  if (!has_group(in_use_, group)) {
    const GroupSet bit = only_group(group);
    keys_[group] = key;
    layers_[group] = {};
    in_use_ |= bit;
    statics_ = key.is_static ? statics_ | bit : statics_ & ~bit;
    sensors_ = key.is_sensor ? sensors_ | bit : sensors_ & ~bit;
  }
  layers_[group].add(key.layers);
}

GroupSet GroupTable::partners_of(GroupSet groups) const {
  GroupSet found = 0;
  for_each_group(groups & in_use_, [&](std::size_t group) {
    const GroupSet may_pair = has_group(statics_, group) ? movers() : in_use_;
    found |= meeting(layers_[group].any) & may_pair;
  });
  return found;
}

}  // namespace graze::detail
