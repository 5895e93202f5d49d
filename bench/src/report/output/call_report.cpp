#include "report/output/call_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "graze/io/text/files.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

std::string replay_csv(const CallStudy& study) {
  std::string text = "method,copies,call,frames,calls,time_ms\n";
  const auto add = [&](std::string_view method, std::size_t copies, std::string_view call,
                       std::size_t end, double calls, double ms) {
    text += fmt::format("{},{},{},{},{:.6g},{:.6g}\n", method, copies, call,
                        end - study.first_timed, calls, ms);
  };
  const std::vector<std::size_t> kinds = kinds_by_cost(study);
  double calls = 0;
  for (const std::size_t code : kinds) calls += study.calls_by_kind[code];
  for (const auto& [copies, growth] : study.copies) {
    add("graze", copies, "all", copies == 1 ? study.frames.size() : study.sampled_frames,
        calls * static_cast<double>(copies), growth * study.ms);
  }
  for (const std::size_t code : kinds) {
    const std::string_view call = io::CallTable::names.at(code);
    add("graze", 1, call, study.frames.size(), study.calls_by_kind[code], study.ms_by_call[code]);
    for (const TimedRival& rival : study.rivals) {
      if (!rival.objection.empty() || !rival.lacks[code].empty()) continue;
      add(rival.name, 1, call, study.sampled_frames, study.calls_by_kind[code], rival.ms[code]);
    }
  }
  return text;
}

std::string frames_csv(const CallStudy& study) {
  std::vector<std::size_t> kinds = kinds_by_cost(study);
  for (std::size_t code = 0; code < io::call_kinds; ++code) {
    if (study.calls_by_kind[code] == 0 && study.frames[0].ms_by_call[code] > 0)
      kinds.push_back(code);
  }
  std::string text = "frame,calls,time_ms";
  for (const std::size_t code : kinds) text += fmt::format(",{}_ms", io::CallTable::names.at(code));
  for (std::size_t number = 0; number < study.frames.size(); ++number) {
    const ReplayedFrame& frame = study.frames[number];
    text += fmt::format("\n{},{},{:.6g}", number, frame.calls, frame.ms);
    for (const std::size_t code : kinds) text += fmt::format(",{:.6g}", frame.ms_by_call[code]);
  }
  return text + "\n";
}

/// The whole frame and its dearest calls. Of a long game, it shows the slowest frame of each
/// stretch.
Chart frames_chart(const CallStudy& study) {
  constexpr std::size_t most_points = 400;
  constexpr std::array colours{"#d55e00", "#009e73", "#9370db"};
  const std::vector<std::size_t> kinds = kinds_by_cost(study);
  const std::size_t shown = std::min(kinds.size(), colours.size());
  LineChart plot{.x = {"frame", [](double frame) { return fmt::format("{:g}", frame); }, true},
                 .y = {"time", time_text},
                 .series = {{"all calls", {"#0072b2", Look::none}}}};
  for (std::size_t i = 0; i < shown; ++i) {
    plot.series.push_back(
        {std::string(io::CallTable::names.at(kinds[i])), {colours.at(i), Look::none}});
  }
  const std::span<const ReplayedFrame> frames = std::span(study.frames).subspan(study.first_timed);
  const std::size_t stretch = (frames.size() + most_points - 1) / most_points;
  for (std::size_t start = 0; start < frames.size(); start += stretch) {
    const auto some = frames.subspan(start, std::min(stretch, frames.size() - start));
    const ReplayedFrame& slowest = *std::max_element(
        some.begin(), some.end(), [](const auto& a, const auto& b) { return a.ms < b.ms; });
    const auto number = static_cast<double>(&slowest - study.frames.data());
    for (std::size_t i = 0; i <= shown; ++i) {
      // The axis is logarithmic.
      const double ms = i == 0 ? slowest.ms : slowest.ms_by_call[kinds[i - 1]];
      if (ms > 0 || i == 0) plot.series[i].points.push_back({number, std::max(ms, 1e-6)});
    }
  }
  std::erase_if(plot.series, [](const Series& series) { return series.points.empty(); });
  std::string subtitle = "each at its fastest repetition";
  if (stretch > 1) subtitle += fmt::format("; the slowest of every {} frames", stretch);
  return {"frames", "Frame by frame", subtitle, plot};
}

}  // namespace

void write_report(const std::filesystem::path& folder, const CallStudy& study,
                  const std::string& machine) {
  io::write_file(folder / "replay.csv", replay_csv(study));
  io::write_file(folder / "frames.csv", frames_csv(study));
  io::write_file(folder / "replay.html", html_page(study, frames_chart(study), machine));
}

}  // namespace graze::bench
