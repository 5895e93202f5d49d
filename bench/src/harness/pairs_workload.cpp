// The stages that end with pairs, and perhaps with a contact or a time of impact for each.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>
#include <set>

#include "harness/reference.hpp"
#include "harness/scene_replay.hpp"

namespace graze::bench {
namespace {

Answer answer_of(std::span<const Pair> pairs) {
  Answer answer;
  for (const Pair pair : pairs) answer.add(std::uint64_t{pair.a} << 32U | pair.b);
  return answer;
}

Mistakes compare(std::vector<Pair> found, std::vector<Pair> right) {
  std::sort(found.begin(), found.end());
  std::sort(right.begin(), right.end());
  std::vector<Pair> missed;
  std::vector<Pair> extra;
  std::set_difference(right.begin(), right.end(), found.begin(), found.end(),
                      std::back_inserter(missed));
  std::set_difference(found.begin(), found.end(), right.begin(), right.end(),
                      std::back_inserter(extra));
  Mistakes mistakes{missed.size(), extra.size()};
  if (!missed.empty()) {
    mistakes.example = fmt::format("it misses the pair ({}, {})", missed[0].a, missed[0].b);
  } else if (!extra.empty()) {
    const bool twice = std::binary_search(right.begin(), right.end(), extra[0]);
    mistakes.example = fmt::format("it reports the pair ({}, {}){}", extra[0].a, extra[0].b,
                                   twice ? " more than once" : ", which does not touch");
  }
  return mistakes;
}

/// The right pairs of each frame in turn.
class Reference {
 public:
  explicit Reference(const SceneWorkload& workload)
      : playback_(workload.scene, true), search_(playback_.input()) {
    if (workload.stage != Stage::broad) placed_.emplace(playback_.input(), playback_.frame());
  }

  std::vector<Pair> pairs_at(std::size_t frame) {
    for (; frame_ < frame; ++frame_) {
      playback_.advance();
      if (placed_) place_changes(*placed_, playback_.frame());
    }
    if (playback_.input().bodies_come_and_go) search_ = ReferenceSearch(playback_.input());
    std::vector<Pair> pairs = search_.candidates(playback_.frame().boxes);
    if (placed_) std::erase_if(pairs, [&](Pair pair) { return !placed_->touch<Exact>(pair); });
    return pairs;
  }

 private:
  Playback playback_;
  ReferenceSearch search_;
  std::optional<PlacedScene> placed_;
  std::size_t frame_ = 0;
};

class PairsWorkload : public SceneWorkload {
 public:
  using SceneWorkload::SceneWorkload;

  void prepare_answers(std::size_t frames) override {
    if (answers.size() >= frames) return;
    if (!reference_) reference_.emplace(*this);
    while (answers.size() < frames)
      answers.push_back(answer_of(reference_->pairs_at(answers.size())));
  }

  [[nodiscard]] std::unique_ptr<Replay> start(const MethodRecord& method,
                                              const MethodOptions& options) override;

  std::vector<Answer> answers;
  /// The frames whose contacts or impacts have passed, each with the hash of their bits. The same
  /// bits need no second check, so only a method's first repetition is disturbed by one.
  std::set<std::pair<std::size_t, std::uint64_t>> passed;

 private:
  /// It is kept from one `prepare_answers` to the next, until a replay needs the memory.
  std::optional<Reference> reference_;
};

std::uint64_t packed(float high, float low) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U |
         std::bit_cast<std::uint32_t>(low);
}

class PairsReplay : public SceneReplay {
 public:
  PairsReplay(PairsWorkload& workload, const MethodRecord& method, const MethodOptions& options)
      : SceneReplay(workload, method, options),
        workload_(workload),
        has_tolerances_(workload.tolerates(method)),
        // Someone's own method may answer a swept scene with pairs alone.
        owes_impacts_(stage_ == Stage::full && workload.scene.swept &&
                      (method.role == Role::graze || method.role == Role::baseline)) {}

  void finish_frame() override {
    SceneReplay::finish_frame();
    if (stage_ != Stage::contacts && !owes_impacts_ && details_.impacts.empty()) return;
    detailed_pairs_.clear();
    for (const Contact& one : details_.contacts)
      detailed_pairs_.push_back({one.a.index, one.b.index});
    for (const Impact& one : details_.impacts)
      detailed_pairs_.push_back({one.a.index, one.b.index});
    pairs_ = detailed_pairs_;
  }

  [[nodiscard]] bool is_right() override {
    if (answer_of(pairs_) != workload_.answers.at(frames_ - 1)) return false;
    if (details_.contacts.empty() && details_.impacts.empty()) return true;
    const std::pair key(frames_, hash_of_details());
    if (workload_.passed.contains(key)) return true;
    if (faulty_details().extra != 0) return false;
    workload_.passed.insert(key);
    return true;
  }

  /// A pair with the wrong contact or time counts as a false one.
  [[nodiscard]] Mistakes mistakes() override {
    Mistakes found =
        compare({pairs_.begin(), pairs_.end()}, Reference(workload_).pairs_at(frames_ - 1));
    if (!found.example.empty() && !has_tolerances_) return found;
    const Mistakes faulty = faulty_details();
    found.extra += faulty.extra;
    if (found.example.empty()) found.example = faulty.example;
    return found;
  }

  void record_answer(Row& row) const override {
    const Answer answer = answer_of(pairs_);
    row.pairs = answer.count;
    row.checksum = answer.checksum;
  }

 private:
  [[nodiscard]] std::uint64_t hash_of_details() const {
    using scenarios::mix;
    const auto ids = [](const auto& one) {
      return mix(std::uint64_t{one.a.index} << 32U | one.b.index);
    };
    Answer all;
    for (const Contact& one : details_.contacts) {
      const std::uint64_t point = mix(ids(one) + packed(one.point.x, one.point.y));
      all.add(mix(point + packed(one.normal.x, one.normal.y)) + packed(one.depth, 0));
    }
    for (const Impact& one : details_.impacts) all.add(ids(one) + packed(one.t, 0));
    return all.checksum;
  }

  [[nodiscard]] Mistakes faulty_details() {
    // Placing all the bodies again would cost far more than a frame in which few of them changed.
    if (placed_ && placed_frames_ + 1 == frames_) {
      place_changes(*placed_, frame_);
    } else if (!placed_ || placed_frames_ != frames_) {
      placed_.emplace(playback_.input(), frame_);
    }
    placed_frames_ = frames_;
    Mistakes faulty;
    const auto note = [&](const auto& one, const std::string& fault) {
      if (fault.empty() || faulty.extra++ != 0) return;
      faulty.example = fmt::format("the pair ({}, {}) {}", one.a.index, one.b.index, fault);
    };
    for (const Contact& one : details_.contacts)
      note(one, contact_fault(*placed_, one, has_tolerances_));
    for (const Impact& one : details_.impacts) note(one, impact_fault(*placed_, one));
    return faulty;
  }

  PairsWorkload& workload_;
  bool has_tolerances_;
  bool owes_impacts_;
  std::vector<Pair> detailed_pairs_;
  std::optional<PlacedScene> placed_;
  std::size_t placed_frames_ = 0;
};

std::unique_ptr<Replay> PairsWorkload::start(const MethodRecord& method,
                                             const MethodOptions& options) {
  reference_.reset();
  return std::make_unique<PairsReplay>(*this, method, options);
}

}  // namespace

std::unique_ptr<Workload> pairs_workload(scenarios::MovingScene scene, Stage stage) {
  return std::make_unique<PairsWorkload>(std::move(scene), stage);
}

}  // namespace graze::bench
