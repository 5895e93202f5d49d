#pragma once

// The calls that a recording holds. A line of this table is all that writing and replaying need,
// since how an argument is stored, and what makes an answer, follow from their types.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "graze/detail/tap.hpp"

namespace graze::io {

/// Text as the argument of a template.
template <std::size_t size>
struct CallName {
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr CallName(const char (&text)[size]) { std::copy_n(text, size, letters); }
  char letters[size]{};
};

template <CallName spelling, auto member>
struct Call {
  using Signature = detail::Signature<decltype(member)>;
  using Arguments = typename Signature::Arguments;
  static constexpr bool is_void = std::is_void_v<typename Signature::Result>;
  using Result = std::conditional_t<is_void, std::monostate, typename Signature::Result>;
  static constexpr std::string_view name{spelling.letters, sizeof spelling.letters - 1};

  static Result make(World& world, const Arguments& arguments) {
    const auto call = [&](auto&... values) { return (world.*member)(values...); };
    if constexpr (is_void) {
      std::apply(call, arguments);
      return {};
    } else {
      return std::apply(call, arguments);
    }
  }
};

template <class... Calls>
struct CallList {
  static constexpr std::array<std::string_view, sizeof...(Calls)> names{Calls::name...};
  template <std::size_t code>
  using At = std::tuple_element_t<code, std::tuple<Calls...>>;

  /// An array of what `entry` gives for each call.
  template <class Entry>
  static constexpr auto map(Entry entry) {
    return std::array{entry(Calls{})...};
  }
};

using SetEnabledOfMany = void (World::*)(std::span<const BodyId>, bool);

/// A call's place here is its code in a file, so a new call goes at the end.
// clang-format off
using CallTable = CallList<
    Call<"add_shape", &World::add_shape>,
    Call<"remove_shape", &World::remove_shape>,
    Call<"add_bodies", &World::add_bodies>,
    Call<"remove_bodies", &World::remove_bodies>,
    Call<"contains", &World::contains>,
    Call<"get_body_ids", &World::get_body_ids>,
    Call<"body", &World::body>,
    Call<"set_body", &World::set_body>,
    Call<"set_shape", &World::set_shape>,
    Call<"set_position", &World::set_position>,
    Call<"set_velocity", &World::set_velocity>,
    Call<"attach", &World::attach>,
    Call<"detach", &World::detach>,
    Call<"set_positions", &World::set_positions>,
    Call<"set_angles", &World::set_angles>,
    Call<"set_velocities", &World::set_velocities>,
    Call<"set_enabled", static_cast<SetEnabledOfMany>(&World::set_enabled)>,
    Call<"get_positions", &World::get_positions>,
    Call<"get_velocities", &World::get_velocities>,
    Call<"set_active_region", &World::set_active_region>,
    Call<"collide", &World::collide>,
    Call<"contacts", &World::contacts>,
    Call<"events", &World::events>,
    Call<"sweep", &World::sweep>,
    Call<"step", &World::step>,
    Call<"hits", &World::hits>,
    Call<"move_and_slide", &World::move_and_slide>,
    Call<"test_move", &World::test_move>,
    Call<"move_each", &World::move_each>,
    Call<"query_point", &World::query_point>,
    Call<"query_box", &World::query_box>,
    Call<"cast_ray", &World::cast_ray>,
    Call<"cast_ray_all", &World::cast_ray_all>,
    Call<"cast_shape", &World::cast_shape>,
    Call<"cast_shape_all", &World::cast_shape_all>,
    Call<"query_shape", &World::query_shape>,
    Call<"nearest", &World::nearest>,
    Call<"touching", &World::touching>,
    Call<"distance", &World::distance>,
    Call<"cast_rays", &World::cast_rays>,
    Call<"rays_blocked", &World::rays_blocked>,
    Call<"query_circles", &World::query_circles>,
    Call<"nearest_each", &World::nearest_each>,
    Call<"clear", &World::clear>,
    Call<"snapshot", &World::snapshot>,
    Call<"restore", &World::restore>>;
// clang-format on

inline constexpr std::size_t call_kinds = CallTable::names.size();

/// A name that is not in the table does not compile.
consteval std::uint8_t call_code(std::string_view name) {
  std::uint8_t code = 0;
  while (CallTable::names.at(code) != name) ++code;
  return code;
}

template <CallName name>
using CallNamed = CallTable::At<call_code(name.letters)>;

}  // namespace graze::io
