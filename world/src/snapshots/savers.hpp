#pragma once

// The ways from the stores to a SavedWorld and back. `latest` is the snapshot that was last taken
// or restored, from which a store differs only in its unsaved pages.
//
// A restore has two parts. The constructor does all that can fail, and changes nothing that can be
// seen. The rest cannot fail.

#include <map>

#include "snapshots/saved_world.hpp"

namespace graze::detail {

class ShapeSaver {
 public:
  static void save(ShapeStore& store, const SavedWorld& latest, SavedWorld& saved);
  static const Shape* geometry(const ShapeStore& store, std::uint32_t index) {
    return store.owned_[index].original.get();
  }

  ShapeSaver(ShapeStore& store, const SavedWorld& latest, const SavedWorld& target);
  /// As ShapeStore::expect_body, for the shape that the index will have.
  void expect_body(std::uint32_t index);
  /// As ShapeStore::release, but the target decides whether the shape stays.
  void release(std::uint32_t index) noexcept { --store_.shapes_[index].bodies; }
  void restore() noexcept;

 private:
  static SharedArray<SavedShape> slots_of(ShapeStore& store, const SavedWorld& latest);

  ShapeStore& store_;
  const SavedWorld& target_;
  std::vector<std::uint32_t> changed_;
  /// The changed slots that get another shape, or none.
  std::map<std::uint32_t, ShapeStore::Prepared> replacements_;
};

class BodySaver {
 public:
  static void save(BodyStore& store, const SavedWorld& latest, SavedWorld& saved);

  BodySaver(BodyStore& store, ShapeSaver& shapes, const SavedWorld& latest,
            const SavedWorld& target);
  /// It restores the shapes too, at the moment when no changed body holds one.
  void restore() noexcept;

 private:
  static SharedArray<SavedBody> slots_of(BodyStore& store, const SavedWorld& latest);
  static SavedBody saved_body(const BodyStore& store, std::uint32_t index);
  void add_slots(std::size_t slots);
  void empty_slot(std::uint32_t index);
  void fill_slot(std::uint32_t index, const BodyRecord& record);
  void restore_motions();

  BodyStore& store_;
  ShapeSaver& shapes_;
  const SavedWorld& target_;
  std::vector<std::uint32_t> changed_;
};

}  // namespace graze::detail
