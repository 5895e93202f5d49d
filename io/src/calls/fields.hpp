#pragma once

// The library's plain data as a fixed number of 32-bit words. The order of the fields here is part
// of the stored format.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <type_traits>

#include "graze/error.hpp"
#include "graze/world.hpp"

namespace graze::io {

using Word = std::uint32_t;

template <class T>
inline constexpr auto fields = std::tuple<>();

// clang-format off
template <> inline constexpr auto fields<Vec2> = std::tuple{&Vec2::x, &Vec2::y};
template <> inline constexpr auto fields<ShapeId> = std::tuple{&ShapeId::index, &ShapeId::generation};
template <> inline constexpr auto fields<BodyId> = std::tuple{&BodyId::index, &BodyId::generation};
template <> inline constexpr auto fields<Point> = std::tuple{&Point::at};
template <> inline constexpr auto fields<Circle> = std::tuple{&Circle::radius, &Circle::centre};
template <> inline constexpr auto fields<Box> = std::tuple{&Box::min_x, &Box::min_y, &Box::max_x, &Box::max_y};
template <> inline constexpr auto fields<Capsule> = std::tuple{&Capsule::a, &Capsule::b, &Capsule::radius};
template <> inline constexpr auto fields<Ray> = std::tuple{&Ray::from, &Ray::to};
template <> inline constexpr auto fields<Transform> = std::tuple{
    &Transform::position, &Transform::angle, &Transform::scale};
template <> inline constexpr auto fields<Body> = std::tuple{
    &Body::position, &Body::angle, &Body::scale, &Body::velocity, &Body::mass, &Body::restitution,
    &Body::layer, &Body::mask, &Body::is_static, &Body::enabled, &Body::is_sensor,
    &Body::is_kinematic, &Body::one_way, &Body::user, &Body::raises_events};
template <> inline constexpr auto fields<Floor> = std::tuple{
    &Floor::body, &Floor::normal, &Floor::body_position, &Floor::body_angle};
template <> inline constexpr auto fields<MoveOptions> = std::tuple{
    &MoveOptions::up, &MoveOptions::max_slope, &MoveOptions::snap, &MoveOptions::drop_through,
    &MoveOptions::previous_floor, &MoveOptions::max_lift, &MoveOptions::step_height,
    &MoveOptions::mask};
/// Its list `also_ignore` is stored after these.
template <> inline constexpr auto fields<Filter> = std::tuple{
    &Filter::mask, &Filter::ignore, &Filter::sensors, &Filter::pass_one_ways};

// These are only ever answers.
template <> inline constexpr auto fields<BodyPair> = std::tuple{&BodyPair::a, &BodyPair::b};
template <> inline constexpr auto fields<Contact> = std::tuple{
    &Contact::a, &Contact::b, &Contact::point, &Contact::normal, &Contact::depth};
template <> inline constexpr auto fields<Impact> = std::tuple{&Impact::a, &Impact::b, &Impact::t};
template <> inline constexpr auto fields<Hit> = std::tuple{
    &Hit::a, &Hit::b, &Hit::t, &Hit::point, &Hit::normal, &Hit::speed};
template <> inline constexpr auto fields<Distance> = std::tuple{
    &Distance::distance, &Distance::on_a, &Distance::on_b};
template <> inline constexpr auto fields<CastHit> = std::tuple{
    &CastHit::body, &CastHit::t, &CastHit::point, &CastHit::normal};
template <> inline constexpr auto fields<Nearest> = std::tuple{
    &Nearest::body, &Nearest::distance, &Nearest::point};
template <> inline constexpr auto fields<Match> = std::tuple{&Match::query, &Match::body};
template <> inline constexpr auto fields<MoveHit> = std::tuple{
    &MoveHit::body, &MoveHit::normal, &MoveHit::position};
/// Its list of hits comes after these.
template <> inline constexpr auto fields<Move> = std::tuple{
    &Move::position, &Move::on_floor, &Move::on_wall, &Move::on_ceiling, &Move::floor,
    &Move::crushed};
// clang-format on

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// Most fields of these have their default values, so only the others are stored.
template <class T>
concept Sparse = std::is_same_v<T, Body> || std::is_same_v<T, Floor> ||
    std::is_same_v<T, MoveOptions> || std::is_same_v<T, Filter> || std::is_same_v<T, Transform>;

/// A list of these is stored as it lies in memory.
template <class T>
concept Dense = std::is_same_v<T, float> || std::is_same_v<T, Vec2> || std::is_same_v<T, BodyId> ||
    std::is_same_v<T, ShapeId>;

template <class T, class Use>
constexpr void for_each_word(const T& value, Use& use) {
  if constexpr (std::is_same_v<T, float>) {
    use(std::bit_cast<Word>(value));
  } else if constexpr (std::is_integral_v<T>) {
    use(static_cast<Word>(value));
    if constexpr (sizeof(T) > sizeof(Word)) use(static_cast<Word>(value >> 32U));
  } else if constexpr (is_optional<T>) {
    use(Word{value.has_value()});
    for_each_word(value.value_or(typename T::value_type{}), use);
  } else {
    static_assert(std::tuple_size_v<decltype(fields<T>)> != 0, "the type needs its fields listed");
    std::apply([&](auto... field) { (for_each_word(value.*field, use), ...); }, fields<T>);
  }
}

/// The reverse, where `next()` gives each word.
template <class T, class Next>
void fill_from_words(T& value, Next& next) {
  if constexpr (std::is_same_v<T, float>) {
    value = std::bit_cast<float>(next());
  } else if constexpr (std::is_same_v<T, bool>) {
    const Word flag = next();
    if (flag > 1) throw Error("a flag is neither 0 nor 1");
    value = flag == 1;
  } else if constexpr (std::is_integral_v<T>) {
    value = next();
    if constexpr (sizeof(T) > sizeof(Word)) value |= T{next()} << 32U;
  } else if constexpr (is_optional<T>) {
    bool is_set = false;
    typename T::value_type held{};
    fill_from_words(is_set, next);
    fill_from_words(held, next);
    value = is_set ? T(held) : std::nullopt;
  } else {
    std::apply([&](auto... field) { (fill_from_words(value.*field, next), ...); }, fields<T>);
  }
}

template <class T>
inline constexpr std::size_t word_count = [] {
  std::size_t count = 0;
  const auto add_one = [&](Word /*word*/) { ++count; };
  for_each_word(T{}, add_one);
  return count;
}();

template <class T>
inline constexpr std::array<Word, word_count<T>> default_words = [] {
  std::array<Word, word_count<T>> words{};
  std::size_t count = 0;
  const auto append = [&](Word word) { words[count++] = word; };
  for_each_word(T{}, append);
  return words;
}();

}  // namespace graze::io
