#pragma once

#include <algorithm>
#include <cstring>
#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "calls/fields.hpp"

namespace graze::io {

/// What the arguments of a block's calls point to. They lie in the order in which they are used.
class ArgumentStore {
 public:
  template <class T>
  std::span<T> list(std::size_t count) {
    T* const items = allocate<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <class T>
  const T& keep(const T& value) {
    return *std::construct_at(allocate<T>(1), value);
  }
  const Shape& keep(const Shape& shape) { return shapes_.emplace_back(shape); }

  /// All calls share it, as they would in a game.
  template <class Vector>
  Vector& output() {
    return std::get<Vector>(outputs_);
  }

  void clear() {
    shapes_.clear();
    if (chunks_.size() > 1) chunks_.erase(chunks_.begin(), chunks_.end() - 1);
    used_ = 0;
  }

 private:
  using Unit = std::uint64_t;

  template <class T>
  T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignof(Unit));
    const std::size_t units = (count * sizeof(T) + sizeof(Unit) - 1) / sizeof(Unit);
    if (chunks_.back().size() - used_ < units) {
      chunks_.emplace_back(std::max(units, 2 * chunks_.back().size()));
      used_ = 0;
    }
    Unit* const place = chunks_.back().data() + used_;
    used_ += units;
    return reinterpret_cast<T*>(place);
  }

  std::vector<std::vector<Unit>> chunks_{std::vector<Unit>(512)};
  /// Of the last chunk.
  std::size_t used_ = 0;
  std::deque<Shape> shapes_;
  std::tuple<std::vector<BodyId>, std::vector<CastHit>, std::vector<Match>> outputs_;
};

/// Reads what ArgumentWriter wrote, and throws Error for anything else. It allocates only in
/// proportion to what it reads.
class ArgumentReader {
 public:
  ArgumentReader(std::string_view bytes, ArgumentStore& store) : rest_(bytes), store_(store) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  Word operator()() {
    if (rest_.size() < sizeof(Word)) throw Error("a block ends within a call");
    Word word = 0;
    std::memcpy(&word, rest_.data(), sizeof word);
    rest_.remove_prefix(sizeof word);
    return word;
  }

  template <class... A>
  const std::tuple<A...>& read_arguments(std::type_identity<std::tuple<A...>> /*types*/) {
    start_ = rest_.size() + sizeof(Word);
    // Braces have them read from left to right.
    return store_.keep(std::tuple<A...>{argument<A>()...});
  }

  template <class T>
  T value() {
    T result{};
    read(result);
    return result;
  }

 private:
  template <class A>
  A argument() {
    using T = std::remove_cvref_t<A>;
    if constexpr (std::is_same_v<A, const T&>) {
      return store_.keep(value<T>());
    } else if constexpr (std::is_same_v<A, T&>) {
      return store_.output<T>();
    } else {
      return value<T>();
    }
  }

  /// The length of a list whose items have at least so many words.
  std::size_t count(std::size_t item_words) {
    const std::size_t length = (*this)();
    if (length > rest_.size() / sizeof(Word) / item_words) {
      throw Error("a list is longer than its block");
    }
    return length;
  }

  template <class T>
  void read(T& result) {
    fill_from_words(result, *this);
  }

  template <Sparse T>
  void read(T& result) {
    const Word stored = (*this)();
    if (stored >> word_count<T> != 0) throw Error("a value has more fields than its type");
    std::size_t place = 0;
    const auto next = [&] {
      const std::size_t own = place++;
      return (stored >> own & 1U) != 0 ? (*this)() : default_words<T>[own];
    };
    fill_from_words(result, next);
    if constexpr (std::is_same_v<T, Filter>) read(result.also_ignore);
  }

  template <class T>
  void read(std::span<const T>& list) {
    const std::span<T> items = store_.list<T>(count(Dense<T> ? word_count<T> : 1));
    for (T& item : items) read(item);
    list = items;
  }

  template <class T>
  void read(std::span<T>& output) {
    const std::size_t most = (start_ - rest_.size()) / sizeof(Word) + 1;
    const std::size_t length = (*this)();
    if (length > most) throw Error("an output is longer than its call");
    output = store_.list<T>(length);
  }

  void read(std::span<Move>& moves) {
    moves = store_.list<Move>(count(1));
    for (Move& move : moves) read(move.floor);
  }

  /// The lists within a shape.
  template <class T>
  void read(std::vector<T>& list) {
    list.resize(count(1));
    for (T& item : list) read(item);
  }

  void read(RayView& rays) {
    for (auto* column : {&rays.from_x, &rays.from_y, &rays.to_x, &rays.to_y}) read(*column);
  }

  void read(CircleView& circles) {
    for (auto* column : {&circles.x, &circles.y, &circles.radius}) read(*column);
  }

  void read(Chain& chain) {
    read(chain.radius);
    read(chain.paths);
  }

  void read(Shape& shape) {
    switch ((*this)()) {
      case 1:
        return read(shape.emplace<Point>());
      case 2:
        return read(shape.emplace<Circle>());
      case 3:
        return read(shape.emplace<Box>());
      case 4:
        return read(shape.emplace<Capsule>());
      case 5:
        return read(shape.emplace<Chain>());
      case 6:
        shape = Polygon::from_parts(value<std::vector<Polygon::Part>>());
        return;
      default:
        throw Error("a shape is of no known kind");
    }
  }

  std::string_view rest_;
  ArgumentStore& store_;
  /// The bytes that were left before the present call's first word.
  std::size_t start_ = 0;
};

}  // namespace graze::io
