#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>
#include <variant>
#include <vector>

#include "calls/fields.hpp"
#include "calls/layout.hpp"

namespace graze::io {

/// A hash of an answer, which a recording keeps in place of the answer itself.
class Digest {
 public:
  /// Of what a call returned, and then of what it wrote to its arguments.
  template <class Result, class Arguments>
  static Word of_call(const Result& result, const Arguments& arguments) {
    Digest digest;
    digest.add(result);
    std::apply([&](auto&... argument) { (digest.add_if_output(argument), ...); }, arguments);
    return digest.hash() >> call_layout::answer_shift;
  }

  /// No product waits for the word before, and those of a struct have constant factors.
  void operator()(Word word) {
    factor_ *= 0x9E3779B97F4A7C15U;
    sum_ += factor_ * word;
  }

 private:
  [[nodiscard]] Word hash() const { return static_cast<Word>(sum_ >> 32U); }

  template <class T>
  static Word of(const T& value) {
    Digest digest;
    digest.add(value);
    return digest.hash();
  }

  template <class T>
  void add(const T& value) {
    if constexpr (std::ranges::range<T>) {
      (*this)(static_cast<Word>(value.size()));
      for (const auto& item : value) (*this)(of(item));
    } else {
      for_each_word(value, *this);
    }
  }
  template <class T>
  void add(const std::optional<T>& value) {
    (*this)(Word{value.has_value()});
    if (value) add(*value);
  }
  void add(std::monostate /*nothing*/) {}
  // A miss in a batch promises no other field.
  void add(const CastHit& hit) { std::isinf(hit.t) ? add(hit.t) : for_each_word(hit, *this); }
  void add(const Nearest& found) {
    std::isinf(found.distance) ? add(found.distance) : for_each_word(found, *this);
  }
  void add(const Move& move) {
    for_each_word(move, *this);
    add(move.hits);
  }
  void add(const Events& events) {
    add(events.began);
    add(events.ended);
    add(events.overflowed);
  }
  /// The pairs come in no promised order.
  void add(const BodyPairs& pairs) {
    Word sum = 0;
    for (const BodyPair pair : pairs) sum += of(pair);
    (*this)(static_cast<Word>(pairs.size()));
    (*this)(sum);
  }

  template <class T>
  void add_if_output(const T& /*input*/) {}
  template <class T>
  void add_if_output(const std::vector<T>& output) {
    add(output);
  }
  template <class T>
  void add_if_output(const std::span<T>& values) {
    if constexpr (!std::is_const_v<T>) add(values);
  }

  std::uint64_t factor_ = 1;
  std::uint64_t sum_ = 0;
};

}  // namespace graze::io
