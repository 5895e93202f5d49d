#include "options.hpp"
#include "twins.hpp"
#include "views.hpp"

using namespace graze;
using namespace graze::c;

struct graze_broadphase {
  explicit graze_broadphase(const graze_options& options)
      : threads(options.parallel_for), search(options_from(options, threads)) {}

  const PairList& found(bool sorted) {
    if (sorted) pairs.sort();
    return pairs;
  }

  HostThreads threads;
  Broadphase search;
  PairList pairs;
};

graze_status graze_broadphase_create(const graze_options* options, graze_broadphase** broadphase) {
  return create(broadphase, "broadphase",
                [&] { return options != nullptr ? *options : graze_default_options(); });
}

void graze_broadphase_destroy(graze_broadphase* broadphase) { delete broadphase; }

graze_status graze_broadphase_set_static(graze_broadphase* broadphase, const graze_boxes* boxes) {
  return guarded([&] {
    required(broadphase, "broadphase").search.set_static(view_of(required(boxes, "boxes")));
  });
}

graze_status graze_broadphase_find_pairs(graze_broadphase* broadphase, const graze_boxes* moving,
                                         bool sorted, graze_pair* pairs, size_t capacity,
                                         size_t* count) {
  return guarded([&] {
    ListOut out(pairs, capacity, count, "pairs");
    graze_broadphase& self = required(broadphase, "broadphase");
    self.search.find_pairs(view_of(required(moving, "moving")), self.pairs);
    out.write(self.found(sorted));
  });
}

graze_status graze_broadphase_find_pairs_between(graze_broadphase* broadphase,
                                                 const graze_boxes* first,
                                                 const graze_boxes* second, bool sorted,
                                                 graze_pair* pairs, size_t capacity,
                                                 size_t* count) {
  return guarded([&] {
    ListOut out(pairs, capacity, count, "pairs");
    graze_broadphase& self = required(broadphase, "broadphase");
    self.search.find_pairs_between(view_of(required(first, "first")),
                                   view_of(required(second, "second")), self.pairs);
    out.write(self.found(sorted));
  });
}

graze_status graze_broadphase_stats(const graze_broadphase* broadphase, graze_stats* stats) {
  return answer_with(stats, "stats",
                     [&] { return required(broadphase, "broadphase").search.stats(); });
}
