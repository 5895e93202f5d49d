#include "graze/io/formats/recording.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "formats/scene_rows.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::io {
namespace {

/// Whether two states differ in no more than a frame's rows carry.
bool only_moved(const Body& a, const Body& b) {
  return a.scale == b.scale && a.mass == b.mass && a.layer == b.layer && a.mask == b.mask &&
         a.is_static == b.is_static && a.restitution == b.restitution &&
         a.is_sensor == b.is_sensor && a.is_kinematic == b.is_kinematic && a.one_way == b.one_way;
}

class RecordingReader {
 public:
  RecordingReader(std::string_view text, std::string_view source, Origin origin)
      : source_(source), rows_(text, source, true, origin, rounding_), table_(rows_.table()) {}

  Recording read(Warnings& warnings) {
    if (!table_.has(column_frame)) table_.fail("a recording needs the column 'frame'");
    while (rows_.next()) {
      enter_frame();
      read_row();
    }
    if (recording_.frames.empty()) table_.fail("the recording has no frames");
    close_frame();
    recording_.lives.shapes = rows_.finish(table_.other_headers(), warnings);
    recording_.area = rows_.area();
    recording_.needs_origin = rounding_.drops_digits() && rounding_.needs_origin(recording_.area);
    rounding_.report(recording_.area, warnings);
    if (!table_.has(column_id)) {
      warnings.push_back(fmt::format(
          "{}: there is no column 'id', so a body is known by its place in each frame", source_));
    }
    return std::move(recording_);
  }

 private:
  /// Where a body was last seen.
  struct Sighting {
    std::size_t frame;
    std::size_t line;
  };

  void enter_frame() {
    std::vector<RecordedFrame>& frames = recording_.frames;
    const std::optional<std::int64_t> number = table_.integer(column_frame);
    if (!number) table_.fail("the row has no frame");
    if (!frames.empty()) {
      if (*number == frames.back().number) return;
      if (*number < frames.back().number) {
        table_.fail(fmt::format("frame {} comes after frame {}; sort the rows by frame", *number,
                                frames.back().number));
      }
      close_frame();
    }
    frames.push_back({.number = *number, .first_spawned = life_count()});
    row_in_frame_ = 0;
  }

  void close_frame() {
    std::vector<RecordedFrame>& frames = recording_.frames;
    RecordedFrame& frame = frames.back();
    frame.end_spawned = life_count();
    frame.bodies.shrink_to_fit();
    for (auto* column : {&frame.x, &frame.y, &frame.angle, &frame.vx, &frame.vy}) {
      column->shrink_to_fit();
    }
    if (frames.size() == 1) return;
    for (const std::uint32_t life : frames[frames.size() - 2].bodies) {
      if (seen_[life].frame != frames.size() - 1) frame.removed.push_back(life);
    }
  }

  void read_row() {
    Scene& lives = recording_.lives;
    const std::size_t frame_index = recording_.frames.size() - 1;
    RecordedFrame& frame = recording_.frames.back();
    std::string id = table_.has(column_id) ? std::string(table_.text(column_id))
                                           : std::to_string(row_in_frame_++);
    if (id.empty()) table_.fail("the row has no id, which a recording needs to follow its body");
    const auto latest = latest_life_.find(id);
    const bool is_known = latest != latest_life_.end();
    std::uint32_t life = is_known ? latest->second : 0;
    if (is_known && seen_[life].frame == frame_index) {
      table_.fail(fmt::format("frame {} has the id {} already, on line {}", frame.number, quote(id),
                              seen_[life].line));
    }
    const auto row = rows_.read(is_known ? std::optional(lives.shape_of[life]) : std::nullopt);
    if (!row) return;
    const bool goes_on = is_known && seen_[life].frame + 1 == frame_index &&
                         lives.shape_of[life] == row->shape &&
                         only_moved(lives.bodies[life], row->body);
    if (!goes_on) {
      life = life_count();
      latest_life_[id] = life;
      lives.shape_of.push_back(row->shape);
      lives.bodies.push_back(row->body);
      lives.ids.push_back(std::move(id));
      seen_.emplace_back();
    }
    seen_[life] = {frame_index, table_.line()};
    frame.bodies.push_back(life);
    frame.x.push_back(row->body.position.x);
    frame.y.push_back(row->body.position.y);
    frame.angle.push_back(row->body.angle);
    frame.vx.push_back(row->body.velocity.x);
    frame.vy.push_back(row->body.velocity.y);
  }

  [[nodiscard]] std::uint32_t life_count() const {
    return static_cast<std::uint32_t>(seen_.size());
  }

  std::string_view source_;
  Rounding rounding_;
  SceneRows rows_;
  const CsvReader& table_;
  Recording recording_;
  std::unordered_map<std::string, std::uint32_t> latest_life_;
  /// One for each life.
  std::vector<Sighting> seen_;
  std::size_t row_in_frame_ = 0;
};

}  // namespace

Scene Recording::scene_at(std::size_t index) const {
  const RecordedFrame& frame = frames.at(index);
  Scene scene;
  std::unordered_map<std::uint32_t, std::uint32_t> kept_shapes;
  for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
    const std::uint32_t life = frame.bodies[i];
    const auto [kept, is_new] = kept_shapes.try_emplace(
        lives.shape_of[life], static_cast<std::uint32_t>(scene.shapes.size()));
    if (is_new) scene.shapes.push_back(lives.shapes[kept->first]);
    scene.shape_of.push_back(kept->second);
    scene.ids.push_back(lives.ids[life]);
    Body& body = scene.bodies.emplace_back(lives.bodies[life]);
    body.position = {frame.x[i], frame.y[i]};
    body.angle = frame.angle[i];
    body.velocity = {frame.vx[i], frame.vy[i]};
  }
  return scene;
}

bool is_recording(std::string_view text, std::string_view source) {
  return CsvReader(text, std::string(source), scene_columns(true)).has(column_frame);
}

Recording parse_recording(std::string_view text, std::string_view source, Warnings& warnings,
                          Origin origin) {
  return RecordingReader(text, source, origin).read(warnings);
}

}  // namespace graze::io
