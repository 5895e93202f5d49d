#include "harness/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graze/bench/statistics.hpp"
#include "graze/io/text/strings.hpp"
#include "ground/results/words.hpp"
#include "ground/stopwatch.hpp"

namespace graze::bench {
namespace {

std::string sorted_words(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view word : split_words(text)) words.emplace_back(word);
  std::sort(words.begin(), words.end());
  return io::join(words, " ");
}

/// Times some microseconds of sums that touch no memory and keep every integer unit busy. They take
/// longer when the clock slows, or when something else shares the core, as on a rented machine.
double yardstick_ms() {
  const Stopwatch watch;
  std::uint64_t a = 0, b = 0, c = 0, d = 0, e = 0, f = 0;
  for (std::uint64_t i = 0; i < 4000; ++i) {
    a += i, b ^= i, c += i, d ^= i, e += i, f ^= i;
    // These keep the compiler from working the sums out, or from making vectors of them.
    asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
    a ^= i, b += i, c ^= i, d += i, e ^= i, f += i;
    asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
  }
  return watch.seconds() * 1e3;
}

struct Phase {
  std::optional<double> Work::*seconds;
  std::optional<double> Row::*column;
};

constexpr std::array<Phase, phase_count> phases{{{&Work::update_seconds, &Row::update_ms},
                                                 {&Work::place_seconds, &Row::place_ms},
                                                 {&Work::broad_seconds, &Row::broad_ms},
                                                 {&Work::narrow_seconds, &Row::narrow_ms},
                                                 {&Work::contact_seconds, &Row::contact_ms},
                                                 {&Work::response_seconds, &Row::response_ms},
                                                 {&Work::walk_seconds, &Row::walk_ms},
                                                 {&Work::query_seconds, &Row::query_ms},
                                                 {&Work::snapshot_seconds, &Row::snapshot_ms},
                                                 {&Work::restore_seconds, &Row::restore_ms}}};

}  // namespace

Trial::Trial(Workload& workload, const MethodRecord& method, const MethodOptions& options,
             std::size_t frames, Row row)
    : workload_(workload),
      method_(method),
      options_(options),
      frames_(frames),
      may_be_inexact_(method.role == Role::shortcut || workload.tolerates(method)),
      row_(std::move(row)) {
  workload.prepare_answers(warm_up_frames + frames);
}

void Trial::begin_repetition() {
  if (is_wrong()) return;
  replay_ = workload_.start(method_, options_);
  frame_ = 0;
  // An index may be built on first use, so the first frame counts as set-up too.
  setups_ms_.push_back((replay_->setup_seconds + warm_up_frame()) * 1e3);
  while (frame_ < warm_up_frames + workload_.settling_frames() && !is_wrong()) warm_up_frame();
  for (std::vector<double>& means : phases_ms_) means.push_back(0);
}

double Trial::warm_up_frame() {
  replay_->prepare_frame();
  const Stopwatch watch;
  replay_->run_frame();
  const double seconds = watch.seconds();
  check_answer();
  return seconds;
}

void Trial::check_answer() {
  replay_->finish_frame();
  if (row_.status == Status::ok && !replay_->is_right()) {
    row_.status = may_be_inexact_ ? Status::inexact : Status::wrong;
  }
  if (is_wrong()) {
    const Mistakes mistakes = replay_->mistakes();
    row_.missed = mistakes.missed;
    row_.extra = mistakes.extra;
    row_.note = fmt::format("in frame {}, {}", frame_, mistakes.example);
  }
  ++frame_;
}

void Trial::prepare_frame() {
  if (!is_wrong()) replay_->prepare_frame();
}

double Trial::run_frame() {
  if (is_wrong()) return 0;
  const Stopwatch watch;
  replay_->run_frame();
  const double seconds = watch.seconds();
  frames_ms_.push_back(seconds * 1e3);
  return seconds;
}

void Trial::check_frame() {
  if (is_wrong()) return;
  yardsticks_ms_.push_back(yardstick_ms());
  check_answer();
  work_ = replay_->work();
  const double to_mean_ms = 1e3 / static_cast<double>(frames_);
  for (std::size_t i = 0; i < phases.size(); ++i) {
    phases_ms_[i].back() += (work_.*phases[i].seconds).value_or(0) * to_mean_ms;
  }
}

void Trial::end_repetition() {
  if (may_be_inexact_ && !row_.missed) {
    const Mistakes mistakes = row_.status == Status::inexact ? replay_->mistakes() : Mistakes{};
    row_.missed = mistakes.missed;
    row_.extra = mistakes.extra;
  }
  if (!is_wrong()) {
    replay_->record_answer(row_);
    // A frame feels every busy moment, so this is an upper quartile and not a median.
    const double yardstick = percentile(yardsticks_ms_, 75);
    row_.yardstick_ms = std::min(yardstick, row_.yardstick_ms.value_or(yardstick));
  }
  yardsticks_ms_.clear();
  replay_.reset();
}

Row Trial::finish(std::vector<double> samples_ms) const {
  Row row = row_;
  if (is_wrong()) return row;
  set_samples(row, std::move(samples_ms));
  set_slow_frames(row, frames_ms_);
  workload_.annotate(row, method_, set_steady_frames(row, frames_ms_, frames_));
  row.setup_ms = median(setups_ms_);
  for (std::size_t i = 0; i < phases.size(); ++i) {
    if (work_.*phases[i].seconds) row.*phases[i].column = median(phases_ms_[i]);
  }
  row.tests = work_.tests;
  row.candidates = work_.candidates;
  row.bytes = work_.bytes;
  row.chosen = sorted_words(work_.chosen);
  row.version = work_.version;
  return row;
}

}  // namespace graze::bench
