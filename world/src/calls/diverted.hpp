#pragma once

#include <memory>
#include <new>
#include <type_traits>

#include "compiler.hpp"
#include "graze/detail/tap.hpp"

namespace graze::detail {

/// Packs a call for the World's tap. It is kept out of line, so a World without one pays a branch.
template <class Member, class Arguments = typename Signature<Member>::Arguments>
struct Diverted;
template <class Member, class... A>
struct Diverted<Member, std::tuple<A...>> {
  using Result = typename Signature<Member>::Result;

  GRAZE_NOINLINE static Result call(const World& tapped, std::uint32_t hash, A... values) {
    std::tuple<A...> arguments(values...);
    using Kept = std::conditional_t<std::is_void_v<Result>, char, Result>;
    alignas(Kept) std::byte room[sizeof(Kept)];
    Tap::divert(tapped, hash, Signature<Member>::is_const, &arguments, room);
    if constexpr (!std::is_void_v<Result>) {
      const auto destroy = [](Result* made) { std::destroy_at(made); };
      const std::unique_ptr<Result, decltype(destroy)> result(
          std::launder(reinterpret_cast<Result*>(room)), destroy);
      return std::move(*result);
    }
  }
  Result operator()(A... values) const { return call(world, name, values...); }

  const World& world;
  std::uint32_t name;
};

}  // namespace graze::detail

/// `GRAZE_TAP(step)(dt);` begins each call that a recording holds.
#define GRAZE_TAP(call) GRAZE_TAP_OVERLOAD(call, decltype(&World::call))
#define GRAZE_TAP_OVERLOAD(call, Member)                                            \
  if (tap_ != nullptr) [[unlikely]]                                                 \
    return detail::Diverted<Member> {                                               \
      *this, std::integral_constant<std::uint32_t, detail::name_hash(#call)>::value \
    }
