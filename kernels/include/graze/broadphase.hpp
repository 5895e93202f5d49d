#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "graze/isa.hpp"
#include "graze/pair_list.hpp"
#include "graze/parallel_for.hpp"
#include "graze/views.hpp"

namespace graze {

/// How to search. Every method finds the same pairs.
enum class Method { automatic, naive, grid, sweep, quadtree };

/// The enumerator's name, or "auto" for `automatic`.
[[nodiscard]] std::string_view name(Method method);

/// The options of a Broadphase or a World.
struct Options {
  Method method = Method::automatic;
  Isa isa = Isa::best;
  /// The most threads to use, or 0 for all. A small scene stays on the calling thread.
  int threads = 1;
  /// The height of the grid's rows, or 0 to choose it from the boxes. A size so small that memory
  /// would no longer follow the object count is raised; Stats gives the size in use.
  float cell_size = 0;
  /// A search that finds more pairs of overlapping boxes than this throws.
  std::size_t max_pairs = std::size_t{1} << 28U;
  /// Your own threads, to use in place of OpenMP. Its count then takes the place of `threads`. It
  /// must outlive the Broadphase or the World.
  ParallelFor* parallel_for = nullptr;
  /// How many parts a World's step is cut into, from 1 to 64. More make a crowd firmer.
  int substeps = 4;
};

/// What the latest search did.
struct Stats {
  /// The method that ran, which is what `automatic` chose.
  Method method = Method::automatic;
  /// The grid's row height, or 0 for other methods.
  float cell_size = 0;
  /// Box against box comparisons, counting every lane of a vector.
  std::uint64_t tests = 0;
  /// Pairs whose boxes overlap and pass the filters.
  std::uint64_t candidates = 0;
  /// Memory held, without the caller's PairList.
  std::size_t bytes = 0;
  /// A World's phases: placing and bounding, the broadphase, and the exact tests.
  double place_seconds = 0;
  double broad_seconds = 0;
  double narrow_seconds = 0;
  /// Putting the pairs in order, and measuring their contacts.
  double contact_seconds = 0;
  /// The rest of a step: bouncing, pushing and moving the bodies.
  double response_seconds = 0;
};

/// Finds the pairs of overlapping boxes. It keeps its buffers from call to call.
class Broadphase {
 public:
  explicit Broadphase(const Options& options = {});
  Broadphase(Broadphase&&) noexcept;
  Broadphase& operator=(Broadphase&&) noexcept;
  ~Broadphase();

  /// Copies and indexes boxes that stay put, in place of any earlier ones. They are numbered from
  /// 0, and the moving boxes after them. Two static boxes never pair.
  void set_static(const BoxView& boxes);

  /// Replaces `pairs` with every pair that overlaps or touches and passes the filters, once each.
  /// A bad box leaves `pairs` as it was; passing `max_pairs` leaves it empty.
  void find_pairs(const BoxView& moving, PairList& pairs);

  /// The same for the pairs of one box from each set. The first set is numbered from 0 and the
  /// second after it, so `a` is always of the first. The static boxes take no part.
  void find_pairs_between(const BoxView& first, const BoxView& second, PairList& pairs);

  [[nodiscard]] Stats stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace graze
