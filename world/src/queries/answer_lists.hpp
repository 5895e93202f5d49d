#pragma once

#include <algorithm>
#include <array>

#include "graze/query.hpp"

namespace graze::detail {

/// The memory of a call's BodyLists. A list is used again once nobody holds it, so queries that
/// nest up to eight deep allocate nothing in steady use.
class AnswerLists {
 public:
  /// Calls fill(ids) for a list that nobody holds.
  template <class Fill>
  BodyList answer(Fill fill) {
    const auto is_free = [](const List& list) { return list.use_count() <= 1; };
    List& list = *std::find_if(lists_.begin(), lists_.end() - 1, is_free);
    if (list.use_count() != 1) list = std::make_shared<std::vector<BodyId>>();
    fill(*list);
    return BodyList(list);
  }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t ids = 0;
    for (const List& list : lists_) ids += list == nullptr ? 0 : list->capacity();
    return ids * sizeof(BodyId);
  }

 private:
  using List = std::shared_ptr<std::vector<BodyId>>;
  std::array<List, 8> lists_;
};

}  // namespace graze::detail
