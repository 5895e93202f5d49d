#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <variant>

#include "calls/call_recorder.hpp"
#include "formats/scene_cells.hpp"
#include "formats/scene_rows.hpp"
#include "graze/error.hpp"
#include "graze/io.hpp"
#include "graze/io/text/strings.hpp"
#include "graze/world.hpp"

namespace graze::io {

/// Writes where the bodies are in each frame.
class CsvRecorder {
 public:
  explicit CsvRecorder(const std::filesystem::path& path) : path_(path) {
    file_.open(path, std::ios::binary);
    if (!file_) {
      throw Error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
    }
    append(fmt::format("frame,id,{},{}\n", fmt::join(body_headers, ","),
                       fmt::join(shape_headers, ",")));
  }

  bool record(const World& world) {
    if (is_full_) return false;
    rows_.clear();
    world.get_body_ids(ids_);
    for (const BodyId id : ids_) {
      const Body body = world.body(id);
      if (!body.enabled) continue;
      add_row(world, id, body);
      is_full_ = ++row_count_ > limits::rows || bytes_ + rows_.size() > limits::file_bytes;
      if (is_full_) return false;
    }
    append(rows_);
    ++frames_;
    return true;
  }

 private:
  /// What the file last said of a body's index.
  struct LastRow {
    BodyId id;
    ShapeId shape;
  };

  /// Each frame reaches the file at once, so a game that crashes leaves the frames before.
  void append(const std::string& text) {
    file_.write(text.data(), static_cast<std::streamsize>(text.size())).flush();
    if (!file_) {
      const std::string cause = std::strerror(errno);
      is_full_ = true;
      file_.close();
      // Half a frame would read as bodies that vanish.
      std::error_code ignored;
      std::filesystem::resize_file(path_, bytes_, ignored);
      throw Error(fmt::format("cannot write {}: {}", path_.string(), cause));
    }
    bytes_ += text.size();
  }

  void add_row(const World& world, BodyId id, const Body& body) {
    if (written_.size() <= id.index) written_.resize(id.index + std::size_t{1});
    const ShapeId shape = world.shape(id);
    const Shape& geometry = world.geometry_of(id);
    // Vertices are written once for a body, since they would be most of the file.
    const bool is_long = !std::holds_alternative<Circle>(geometry);
    const bool is_repeat = written_[id.index].id == id && written_[id.index].shape == shape;
    written_[id.index] = {id, shape};
    fmt::format_to(std::back_inserter(rows_), "{},b{}_{},{},", frames_, id.index, id.generation,
                   fmt::join(body_cells(body), ","));
    if (is_long && is_repeat) {
      fmt::format_to(std::back_inserter(rows_), ",,,{}\n", same_shape);
    } else {
      fmt::format_to(std::back_inserter(rows_), "{}\n", fmt::join(shape_cells(geometry), ","));
    }
  }

  std::filesystem::path path_;
  std::ofstream file_;
  std::size_t frames_ = 0;
  std::size_t row_count_ = 0;
  std::size_t bytes_ = 0;
  bool is_full_ = false;
  std::vector<LastRow> written_;
  // These two keep their capacity from frame to frame.
  std::vector<BodyId> ids_;
  std::string rows_;
};

struct Recorder::State {
  template <class Kind>
  State(std::in_place_type_t<Kind> kind, const std::filesystem::path& path)
      : recorder(kind, path) {}

  std::variant<CsvRecorder, CallRecorder> recorder;
};

Recorder::Recorder(const std::filesystem::path& path) {
  // These are the names that `graze run` reads as a table.
  const std::string ending = lower(path.extension().string());
  const bool is_table = ending == ".csv" || ending == ".tsv" || ending == ".txt";
  state_ = is_table ? std::make_unique<State>(std::in_place_type<CsvRecorder>, path)
                    : std::make_unique<State>(std::in_place_type<CallRecorder>, path);
}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

bool Recorder::record(const World& world) {
  return std::visit([&](auto& recorder) { return recorder.record(world); }, state_->recorder);
}

}  // namespace graze::io
