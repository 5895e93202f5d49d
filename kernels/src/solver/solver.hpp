#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "compiler.hpp"
#include "graze/detail/buffer.hpp"
#include "runtime/context.hpp"
#include "solver/lanes/solver_data.hpp"
#include "solver/strips.hpp"

namespace graze::detail {

/// A contact that the caller has measured. ContactBlock explains the fields.
struct MeasuredContact {
  /// It stands for b where that is a wall.
  static constexpr std::uint32_t wall = UINT32_MAX;

  std::uint32_t a;
  std::uint32_t b;
  Vec2 normal{};
  float gap = 0;
  float speed = 0;
  float share = 0;
  /// The impulse to start from. The solver replaces it with the one that it ends with.
  float impulse = 0;
};

/// Keeps bodies from entering each other, with a fixed amount of work for each contact. It is
/// projected Gauss-Seidel with one pass in each substep. The answers depend on the order of the
/// pairs and of the measured contacts, and on nothing else: not on that of the members, nor on the
/// lanes or the threads.
class Solver {
 public:
  struct Problem {
    StepBodies bodies;
    /// One more than the largest index of a body.
    std::size_t body_count;
    /// All the bodies that have a contact, and perhaps others.
    std::span<const std::uint32_t> members;
    /// Pairs of small convex shapes, which the solver measures.
    std::span<const Pair> pairs;
    /// For each pair, the impulse to start from. It is replaced with the one that it ends with.
    float* impulses;
    /// These are solved last in each pass and in the order given, so the later ones hold best.
    std::span<MeasuredContact> measured;
    float dt;
    int substeps;
  };

  explicit Solver(const Context& context) : context_(context) {}

  void solve(const Problem& problem);

  // These are of the latest problem, and take one of its members.
  [[nodiscard]] const SolverBody& result(std::uint32_t body) const { return states_[slots_[body]]; }
  void prefetch_result(std::uint32_t body) const {
    GRAZE_PREFETCH(&states_[slots_[body]]);
    GRAZE_PREFETCH(&colours_[slots_[body]]);
  }
  /// Whether it was in any of the pairs.
  [[nodiscard]] bool was_paired(std::uint32_t body) const {
    return colours_[slots_[body]].taken != 0;
  }
  /// The greatest speed and thickness among the members.
  [[nodiscard]] float fastest() const { return std::sqrt(fastest_squared_.load()); }
  [[nodiscard]] float thickest() const { return thickest_; }

  /// Calls visit(pair, normal, gap) for the pairs that have an impulse now and had none to start
  /// from, in no order.
  template <class Visit>
  void for_each_new_contact(Visit visit) const {
    for (const Batch& batch : std::span(batches_).first(batch_count_ - 1)) {
      for (std::size_t i = 0; i < batch.new_contacts; ++i) {
        const std::uint32_t place = entries_[batch.entries.begin + i].key;
        const ContactBlock& block = blocks_[place / max_width];
        const std::size_t lane = place % max_width;
        visit(Pair{body_of_[block.a[lane]], body_of_[block.b[lane]]},
              Vec2{block.normal_x[lane], block.normal_y[lane]}, block.gap[lane]);
      }
    }
  }

  void release();
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// A pair in its batch.
  struct Entry {
    /// Slots.
    std::uint32_t a;
    std::uint32_t b : 31;
    /// Whether a steady force acts on either body.
    std::uint32_t is_pressed : 1;
    float impulse;
    /// First its colour and the size of its shapes, and then its place among all the lanes. At the
    /// end, the first few keys of a batch are the places of its new contacts.
    std::uint32_t key;
  };

  /// The colours of a body's contacts.
  struct Colours {
    /// One bit for each of the first 32.
    std::uint32_t taken;
    /// How many further ones are not free.
    std::uint32_t further;
  };

  /// Contacts that one thread solves. Batch i has the pairs of strip i with itself and with the
  /// next. Then come one of the pairs that span more strips, and one of the measured contacts.
  struct Batch {
    /// Those of its two strips.
    Range slots;
    Range entries;
    Range blocks;
    std::size_t new_contacts;
    /// For each key, the number of its entries, and then the place of its next one.
    Buffer<std::uint32_t> places;
  };

  /// What the pairs of a body are sorted by.
  struct Tag {
    std::uint8_t strip;
    std::uint8_t shape_size : 7;
    std::uint8_t is_pressed : 1;
  };

  [[nodiscard]] std::span<Entry> entries_of(const Batch& batch) {
    return {entries_.data() + batch.entries.begin, batch.entries.end - batch.entries.begin};
  }
  /// Calls visit(number) for the batches of pairs.
  template <class Visit>
  void for_each_batch(Visit visit);
  void place_entries(std::size_t number);
  void assign_slots(const Problem& problem);
  template <class Put>
  void deal_pairs(const Problem& problem, Put put);
  void make_entries(const Problem& problem);
  void colour_pairs(Batch& batch);
  void colour_measured(const Problem& problem, Batch& batch);
  void make_blocks();
  void prefetch_for_measuring(const Problem& problem, const Batch& batch) const;
  void fill_measured(const Problem& problem);
  void advance();
  void read_impulses(const Problem& problem);

  const Context& context_;
  Strips strips_;
  float substep_time_ = 0;
  /// A slot is a body's place in the solver's columns, where each strip's bodies lie together.
  /// After them come spare slots, one for each batch. These two are by body.
  Buffer<std::uint32_t> slots_;
  Buffer<Tag> tags_;
  // By slot.
  Buffer<std::uint32_t> body_of_;
  Buffer<SolverBody> states_;
  /// The displacement at the end of the substep before.
  Buffer<Vec2> previous_;
  Buffer<Colours> colours_;

  std::atomic<float> fastest_squared_ = 0;
  std::atomic<float> thickest_ = 0;

  Buffer<Entry> entries_;
  /// It keeps the batches of earlier problems for their memory, so only some are in use.
  std::vector<Batch> batches_;
  std::size_t batch_count_ = 0;
  Buffer<ContactBlock> blocks_;
  Buffer<std::uint32_t> starts_;
};

}  // namespace graze::detail
