#pragma once

#include <array>
#include <memory>
#include <vector>

#include "shapes/slots.hpp"

namespace graze::detail {

/// An array that never changes. A later version shares with it the pages that are the same, so both
/// making that version and comparing the two take time only for the pages that differ. Items past
/// the end read as `T{}`.
template <class T>
class SharedArray {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const T& operator[](std::size_t i) const {
    return page_of(chapter(i / chapter_size), i % chapter_size / page_size)[i % page_size];
  }

  /// A version of at least this size, in which the unsaved pages are filled from `read(index)`.
  template <class Read>
  [[nodiscard]] SharedArray with(const UnsavedPages& unsaved, std::size_t size, Read read) const {
    if (unsaved.is_listing && unsaved.pages.bodies().empty()) return *this;
    Chapters chapters = chapters_ == nullptr ? Chapters() : *chapters_;
    chapters.resize(size / chapter_size + 1);
    std::vector<Chapter*> copies(chapters.size());
    const auto fill_page = [&](std::size_t number) {
      auto page = std::make_shared<Page>();
      const std::size_t first = number * page_size;
      for (std::size_t i = first; i < std::min(size, first + page_size); ++i) {
        (*page)[i - first] = read(static_cast<std::uint32_t>(i));
      }
      const std::size_t place = number / pages_in_chapter;
      if (copies[place] == nullptr) {
        auto copy = std::make_shared<Chapter>(chapter(place));
        copies[place] = copy.get();
        chapters[place] = std::move(copy);
      }
      (*copies[place])[number % pages_in_chapter] = std::move(page);
    };
    for (const std::uint32_t number : unsaved.pages.bodies()) fill_page(number);
    for (std::size_t number = 0; !unsaved.is_listing && number * page_size < size; ++number) {
      fill_page(number);
    }
    SharedArray later;
    later.chapters_ = std::make_shared<const Chapters>(std::move(chapters));
    later.size_ = size;
    return later;
  }

  /// Calls visit(index) for each item that differs, in order.
  template <class Visit>
  void for_each_difference(const SharedArray& other, Visit visit) const {
    if (chapters_ == other.chapters_) return;
    for (std::size_t place = 0; place * chapter_size < std::max(size_, other.size_); ++place) {
      const Chapter& mine = chapter(place);
      const Chapter& theirs = other.chapter(place);
      for (std::size_t page = 0; &mine != &theirs && page < pages_in_chapter; ++page) {
        for (std::size_t i = 0; mine[page] != theirs[page] && i < page_size; ++i) {
          if (page_of(mine, page)[i] == page_of(theirs, page)[i]) continue;
          visit(static_cast<std::uint32_t>(place * chapter_size + page * page_size + i));
        }
      }
    }
  }

  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

 private:
  static constexpr std::size_t page_size = UnsavedPages::page_size;
  static constexpr std::size_t pages_in_chapter = 64;
  static constexpr std::size_t chapter_size = page_size * pages_in_chapter;
  // A null page or chapter is a blank one.
  using Page = std::array<T, page_size>;
  using Chapter = std::array<std::shared_ptr<const Page>, pages_in_chapter>;
  using Chapters = std::vector<std::shared_ptr<const Chapter>>;

  [[nodiscard]] const Chapter& chapter(std::size_t place) const {
    static const Chapter blank{};
    const bool has =
        chapters_ != nullptr && place < chapters_->size() && (*chapters_)[place] != nullptr;
    return has ? *(*chapters_)[place] : blank;
  }
  static const Page& page_of(const Chapter& chapter, std::size_t page) {
    static const Page blank{};
    return chapter[page] != nullptr ? *chapter[page] : blank;
  }

  std::shared_ptr<const Chapters> chapters_;
  std::size_t size_ = 0;
};

}  // namespace graze::detail
