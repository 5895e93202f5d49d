#include "io/fuzz/calls.hpp"

#include <utility>

#include "graze/error.hpp"
#include "graze/io/calls/call_player.hpp"
#include "io/calls/resealed.hpp"

bool play_calls(std::string input) {
  using namespace graze::io;
  graze::Snapshot end;
  try {
    Warnings warnings;
    const CallFile file(test::resealed_calls(std::move(input)), "fuzz", warnings);
    CallPlayer player(file, {.threads = 1});
    while (player.next()) {
      for (const RecordedCall& call : player.calls()) player.make_and_check(call);
    }
    end = player.world().snapshot();
  } catch (const graze::Error&) {
    return false;
  }
  // Whatever the calls were, they must leave a World that keeps its rules.
  static_cast<void>(graze::Snapshot::from_bytes(end.bytes()));
  return true;
}
