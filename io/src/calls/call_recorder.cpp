#include "calls/call_recorder.hpp"

#include <array>
#include <mutex>
#include <new>
#include <utility>

#include "calls/argument_writer.hpp"
#include "calls/call_log.hpp"
#include "calls/digest.hpp"
#include "calls/layout.hpp"
#include "compiler.hpp"
#include "graze/io/calls/call_table.hpp"

namespace graze::io {

/// The words of a call that is being made. They are taken first, since a call may write over its
/// arguments, and apart from the log, so that threads wait for each other only to copy them.
class EncodedCall {
 public:
  EncodedCall() = default;
  EncodedCall(const EncodedCall&) = delete;
  EncodedCall& operator=(const EncodedCall&) = delete;
  ~EncodedCall() { stack_.size = start_; }

  template <class Kind>
  void encode(const typename Kind::Arguments& arguments) {
    ArgumentWriter writer(stack_);
    writer.write(Word{call_code(Kind::name)});
    if constexpr (Kind::name != "restore") {
      std::apply([&](auto&... argument) { (writer.write(argument), ...); }, arguments);
    }
  }

  void add_to(CallLog& log, Word outcome) {
    log.add_call({stack_.words.data() + start_, stack_.size - start_}, outcome, &stack_);
  }

 private:
  /// It is a stack, since a host's job system may run other calls while it waits within a batch.
  static WordStack& stack_of_thread() {
    thread_local WordStack stack;
    return stack;
  }

  WordStack& stack_ = stack_of_thread();
  std::size_t start_ = stack_.size;
};

struct CallRecorder::SharedLog {
  explicit SharedLog(const std::filesystem::path& path) : log(path) {}

  std::mutex mutex;
  CallLog log;
};

class CallRecorder::LoggingTap final : public detail::Tap {
 public:
  explicit LoggingTap(std::shared_ptr<SharedLog> shared) : shared_(std::move(shared)) {}

  void take(std::uint32_t name, World& plain, void* arguments, void* result) override;

 private:
  /// Calls work(log) under the lock, unless the tap has closed meanwhile.
  template <class Work>
  void with_log(Work work) {
    const std::lock_guard lock(shared_->mutex);
    if (is_closed) return;
    work(shared_->log);
    if (shared_->log.has_stopped()) is_closed = true;
  }

  /// A call that throws anything but Error, such as bad_alloc, has changed nothing and would not
  /// throw in a replay. So it is left out.
  template <class Kind>
  GRAZE_FLATTEN static void take_as(LoggingTap& tap, World& plain, void* packed, void* place) {
    const auto& arguments = *static_cast<const typename Kind::Arguments*>(packed);
    EncodedCall call;
    call.encode<Kind>(arguments);
    Word answer = 0;
    if constexpr (Kind::name == "restore") {
      tap.with_log([&](CallLog& log) { answer = log.slot_of(std::get<0>(arguments)); });
    }
    try {
      [[maybe_unused]] const auto& returned =
          *new (place) typename Kind::Result(Kind::make(plain, arguments));
      if constexpr (Kind::name == "snapshot") {
        return tap.with_log([&](CallLog& log) {
          call.add_to(log, log.new_slot(returned) << call_layout::answer_shift);
        });
      } else if constexpr (Kind::name != "restore") {
        answer = Digest::of_call(returned, arguments);
      }
    } catch (const Error&) {
      const Word outcome = answer << call_layout::answer_shift | call_layout::threw;
      tap.with_log([&](CallLog& log) { call.add_to(log, outcome); });
      throw;
    }
    tap.with_log([&](CallLog& log) { call.add_to(log, answer << call_layout::answer_shift); });
  }

  std::shared_ptr<SharedLog> shared_;
};

namespace {

constexpr auto name_hashes =
    CallTable::map([]<class Kind>(Kind /*kind*/) { return detail::name_hash(Kind::name); });

/// The least divisor that leaves each name's hash a remainder of its own.
constexpr std::uint32_t hash_divisor = [] {
  for (std::uint32_t divisor = call_kinds;; ++divisor) {
    std::array<std::uint64_t, 64> used{};
    bool is_perfect = true;
    for (std::size_t code = 0; code < call_kinds && is_perfect; ++code) {
      const std::uint32_t place = name_hashes[code] % divisor;
      is_perfect = (used.at(place / 64) >> place % 64 & 1U) == 0;
      used.at(place / 64) |= std::uint64_t{1} << place % 64;
    }
    if (is_perfect) return divisor;
  }
}();

constexpr auto codes_by_hash = [] {
  std::array<std::uint8_t, hash_divisor> codes{};
  for (std::uint8_t code = 0; code < call_kinds; ++code) {
    codes[name_hashes[code] % hash_divisor] = code;
  }
  return codes;
}();

}  // namespace

void CallRecorder::LoggingTap::take(std::uint32_t name, World& plain, void* arguments,
                                    void* result) {
  static constexpr auto takers =
      CallTable::map([]<class Kind>(Kind /*kind*/) { return &take_as<Kind>; });
  const std::uint8_t code = codes_by_hash[name % hash_divisor];
  if (name_hashes[code] != name) throw Error("a call of the World is missing from the CallTable");
  takers[code](*this, plain, arguments, result);
}

CallRecorder::CallRecorder(const std::filesystem::path& path)
    : shared_(std::make_shared<SharedLog>(path)) {}

CallRecorder::~CallRecorder() {
  const std::lock_guard lock(shared_->mutex);
  if (tap_ != nullptr) tap_->is_closed = true;
  shared_->log.close();
}

bool CallRecorder::record(const World& world) {
  const std::lock_guard lock(shared_->mutex);
  CallLog& log = shared_->log;
  std::shared_ptr<detail::Tap>& present = detail::Tap::of(world);
  const bool is_new = !log.has_stopped() && (present == nullptr || present != tap_);
  if (is_new && present != nullptr && !present->is_closed) {
    throw Error("another Recorder is recording this World's calls; a World can have only one");
  }
  if (tap_ != nullptr && !tap_->is_closed) log.end_frame();
  if (is_new) {
    if (tap_ != nullptr) tap_->is_closed = true;
    present = nullptr;
    auto tap = std::make_shared<LoggingTap>(shared_);
    log.begin_world(world);
    present = tap_ = std::move(tap);
  }
  if (tap_ != nullptr && log.has_stopped()) tap_->is_closed = true;
  log.throw_any_failure();
  return !log.has_stopped();
}

}  // namespace graze::io
