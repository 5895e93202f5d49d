#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <variant>
#include <vector>

#include "calls/fields.hpp"
#include "compiler.hpp"

namespace graze::io {

/// A list of words that grows at its end.
struct WordStack {
  /// Gives the end, with room for so many more. The caller then adds to `size`.
  Word* room_for(std::size_t count) {
    if (words.size() - size < count) grow(count);
    return words.data() + size;
  }

  GRAZE_NOINLINE void grow(std::size_t count) {
    words.resize(std::max(2 * words.size(), size + count));
  }

  std::vector<Word> words;
  std::size_t size = 0;
};

/// Appends the arguments of one call. ArgumentReader is its mirror.
class ArgumentWriter {
 public:
  explicit ArgumentWriter(WordStack& stack) : stack_(stack), start_(stack.size) {}

  template <class T>
  void write(const T& value) {
    Word* end = stack_.room_for(word_count<T>);
    const auto append = [&](Word word) { *end++ = word; };
    for_each_word(value, append);
    stack_.size += word_count<T>;
  }

  /// A word with a bit for each word that is not the default, and then those words.
  template <Sparse T>
  void write(const T& value) {
    Word* const first = stack_.room_for(1 + word_count<T>);
    Word* end = first + 1;
    Word stored = 0;
    unsigned place = 0;
    const auto append = [&](Word word) {
      if (word != default_words<T>[place]) {
        *end++ = word;
        stored |= 1U << place;
      }
      ++place;
    };
    for_each_word(value, append);
    *first = stored;
    stack_.size += static_cast<std::size_t>(end - first);
    if constexpr (std::is_same_v<T, Filter>) write(value.also_ignore);
  }

  template <class T>
  void write(const std::span<const T>& list) {
    write(static_cast<Word>(list.size()));
    if constexpr (Dense<T>) {
      if (list.empty()) return;
      std::memcpy(stack_.room_for(list.size() * word_count<T>), list.data(), list.size_bytes());
      stack_.size += list.size() * word_count<T>;
    } else {
      for (const T& item : list) write(item);
    }
  }

  /// Of an output, only the length. One that is longer than all the inputs makes the call throw,
  /// and still does when it is cut to this length, for which a reader may safely allocate.
  template <class T>
  void write(const std::span<T>& output) {
    write(static_cast<Word>(std::min(output.size(), stack_.size - start_ + 1)));
  }

  void write(const std::span<Move>& moves) {
    write(static_cast<Word>(moves.size()));
    for (const Move& move : moves) write(move.floor);
  }

  /// An argument that is a vector is an output, whose contents the call replaces.
  template <class T>
  void write(const std::vector<T>& /*output*/) {}

  void write(const RayView& rays) {
    for (const auto column : {rays.from_x, rays.from_y, rays.to_x, rays.to_y}) write(column);
  }

  void write(const CircleView& circles) {
    for (const auto column : {circles.x, circles.y, circles.radius}) write(column);
  }

  void write(const Shape& shape) {
    write(static_cast<Word>(shape.index() + 1));
    std::visit([this](const auto& geometry) { this->write(geometry); }, shape);
  }

  void write(const Chain& chain) {
    write(chain.radius);
    write_nested(chain.paths);
  }

  void write(const Polygon& polygon) { write_nested(polygon.parts()); }

 private:
  void write_nested(const std::vector<Vec2>& vertices) { write(std::span(vertices)); }

  template <class List>
  void write_nested(const std::vector<List>& lists) {
    write(static_cast<Word>(lists.size()));
    for (const List& list : lists) write_nested(list);
  }

  WordStack& stack_;
  std::size_t start_;
};

}  // namespace graze::io
