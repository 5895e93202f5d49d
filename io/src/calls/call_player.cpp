#include "graze/io/calls/call_player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "calls/argument_reader.hpp"
#include "calls/digest.hpp"
#include "calls/layout.hpp"

namespace graze::io {

/// What recorded calls are made on.
struct Replica {
  World world;
  /// By slot.
  std::vector<Snapshot> snapshots;
};

namespace {

template <class Kind>
constexpr bool uses_a_slot = Kind::name == "snapshot" || Kind::name == "restore";

template <class Kind>
const void* read_call(ArgumentReader& reader) {
  if constexpr (uses_a_slot<Kind>) {
    return nullptr;
  } else {
    return &reader.read_arguments(std::type_identity<typename Kind::Arguments>{});
  }
}

/// Gives the digest of the answer if `is_checked`.
template <class Kind, bool is_checked>
Word make_call(Replica& replica, const RecordedCall& call) {
  if constexpr (Kind::name == "snapshot") {
    replica.snapshots[call.answer] = replica.world.snapshot();
  } else if constexpr (Kind::name == "restore") {
    replica.world.restore(replica.snapshots[call.answer]);
  } else {
    const auto& arguments = *static_cast<const typename Kind::Arguments*>(call.arguments);
    [[maybe_unused]] const auto result = Kind::make(replica.world, arguments);
    if constexpr (is_checked) return Digest::of_call(result, arguments);
  }
  return call.answer;
}

struct Playing {
  const void* (*read)(ArgumentReader&);
  Word (*make)(Replica&, const RecordedCall&);
  Word (*check)(Replica&, const RecordedCall&);
  bool has_slot;
};

constexpr auto playing = CallTable::map([]<class Kind>(Kind /*kind*/) {
  return Playing{read_call<Kind>, make_call<Kind, false>, make_call<Kind, true>, uses_a_slot<Kind>};
});

Snapshot snapshot_in(std::string_view bytes) {
  return Snapshot::from_bytes(std::as_bytes(std::span(bytes)));
}

}  // namespace

struct CallPlayer::State {
  State(const CallFile& played, const PlayerOptions& given) : file(played), overrides(given) {}

  Options read_options(ArgumentReader& reader) const {
    const Word method = reader();
    const Word isa = reader();
    const Word threads = reader();
    if (method > static_cast<Word>(Method::quadtree) || isa > static_cast<Word>(Isa::neon)) {
      throw Error("the World has an option of no known kind");
    }
    // The game may have had what this machine lacks.
    const std::vector<Isa> isas = supported_isas();
    const auto own_isa = std::find(isas.begin(), isas.end(), static_cast<Isa>(isa));
    const auto own_threads = std::min(threads, static_cast<Word>(available_threads()));
    return {.method = static_cast<Method>(method),
            .isa = overrides.isa.value_or(own_isa == isas.end() ? Isa::best : *own_isa),
            .threads = overrides.threads.value_or(static_cast<int>(own_threads)),
            .cell_size = reader.value<float>(),
            .max_pairs = static_cast<std::size_t>(
                std::min<std::uint64_t>(reader.value<std::uint64_t>(), SIZE_MAX))};
  }

  void read_world(ArgumentReader& reader) {
    replica = {World(read_options(reader)), {}};
    const bool sorts_pairs = reader.value<bool>();
    replica.world.restore(snapshot_in(reader.rest()));
    detail::Tap::sorts_pairs(replica.world) = sorts_pairs;
    has_new_world = true;
  }

  /// Slots come into use in order, so their number follows the size of the file.
  void use_slot(Word slot) {
    if (slot > replica.snapshots.size()) throw Error("a snapshot's slot is out of order");
    if (slot == replica.snapshots.size()) replica.snapshots.emplace_back();
  }

  void read_calls(ArgumentReader& reader) {
    while (!reader.rest().empty()) {
      const Word first = reader();
      const auto code = static_cast<std::uint8_t>(first % call_layout::threw);
      if (code >= call_kinds) throw Error(fmt::format("no call has the code {}", code));
      const Word answer = first >> call_layout::answer_shift;
      if (playing[code].has_slot) use_slot(answer);
      calls.push_back(
          {code, (first & call_layout::threw) != 0, answer, playing[code].read(reader)});
    }
  }

  /// Tells whether it is a block of calls.
  bool read(const Block& block) {
    ArgumentReader reader(block.payload, store);
    try {
      if (block.kind == BlockKind::world) {
        read_world(reader);
      } else if (block.kind == BlockKind::snapshot) {
        const Word slot = reader();
        use_slot(slot);
        replica.snapshots[slot] = snapshot_in(reader.rest());
      } else {
        read_calls(reader);
        return true;
      }
    } catch (const Error& error) {
      file.refuse(reader.rest().data(), error.what());
    }
    return false;
  }

  const CallFile& file;
  PlayerOptions overrides;
  std::size_t blocks_read = 0;
  std::size_t frame = 0;
  bool has_new_world = false;
  Replica replica;
  ArgumentStore store;
  std::vector<RecordedCall> calls;
};

CallPlayer::CallPlayer(const CallFile& file, const PlayerOptions& options)
    : state_(std::make_unique<State>(file, options)) {}
CallPlayer::CallPlayer(CallPlayer&&) noexcept = default;
CallPlayer& CallPlayer::operator=(CallPlayer&&) noexcept = default;
CallPlayer::~CallPlayer() = default;

bool CallPlayer::next() {
  State& state = *state_;
  const std::span<const Block> blocks = state.file.blocks();
  state.calls.clear();
  state.store.clear();
  state.has_new_world = false;
  while (state.blocks_read < blocks.size()) {
    if (state.blocks_read != 0 && block().kind == BlockKind::frame_end) ++state.frame;
    if (state.read(blocks[state.blocks_read++])) return true;
  }
  return false;
}

std::span<const RecordedCall> CallPlayer::calls() const { return state_->calls; }
const Block& CallPlayer::block() const { return state_->file.blocks()[state_->blocks_read - 1]; }
std::size_t CallPlayer::frame() const { return state_->frame; }
bool CallPlayer::has_new_world() const { return state_->has_new_world; }
World& CallPlayer::world() { return state_->replica.world; }

void CallPlayer::make(std::span<const RecordedCall> calls) {
  Replica& replica = state_->replica;
  for (const RecordedCall& call : calls) {
    try {
      playing[call.code].make(replica, call);
    } catch (const Error&) {
      continue;
    }
  }
}

bool CallPlayer::make_and_check(const RecordedCall& call) {
  try {
    return playing[call.code].check(state_->replica, call) == call.answer && !call.threw;
  } catch (const Error&) {
    return call.threw;
  }
}

}  // namespace graze::io
