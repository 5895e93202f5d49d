#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "formats/scene_cells.hpp"
#include "formats/scene_rows.hpp"
#include "graze/error.hpp"
#include "graze/io.hpp"
#include "graze/world.hpp"

namespace graze::io {

struct Recorder::State {
  /// What the file last said of a body's index.
  struct LastRow {
    BodyId id;
    ShapeId shape;
  };

  /// Each frame reaches the file at once, so a game that crashes leaves the frames before.
  void append(const std::string& text) {
    file.write(text.data(), static_cast<std::streamsize>(text.size())).flush();
    if (!file) {
      const std::string cause = std::strerror(errno);
      is_full = true;
      file.close();
      // Half a frame would read as bodies that vanish.
      std::error_code ignored;
      std::filesystem::resize_file(path, bytes, ignored);
      throw Error(fmt::format("cannot write {}: {}", path.string(), cause));
    }
    bytes += text.size();
  }

  void add_row(const World& world, BodyId id, const Body& body) {
    if (written.size() <= id.index) written.resize(id.index + std::size_t{1});
    const ShapeId shape = world.shape(id);
    const Shape& geometry = world.geometry_of(id);
    // Vertices are written once for a body, since they would be most of the file.
    const bool is_long = !std::holds_alternative<Circle>(geometry);
    const bool is_repeat = written[id.index].id == id && written[id.index].shape == shape;
    written[id.index] = {id, shape};
    fmt::format_to(std::back_inserter(rows), "{},b{}_{},{},", frames, id.index, id.generation,
                   fmt::join(body_cells(body), ","));
    if (is_long && is_repeat) {
      fmt::format_to(std::back_inserter(rows), ",,,{}\n", same_shape);
    } else {
      fmt::format_to(std::back_inserter(rows), "{}\n", fmt::join(shape_cells(geometry), ","));
    }
  }

  std::filesystem::path path;
  std::ofstream file;
  std::size_t frames = 0;
  std::size_t row_count = 0;
  std::size_t bytes = 0;
  bool is_full = false;
  std::vector<LastRow> written;
  // These two keep their capacity from frame to frame.
  std::vector<BodyId> ids;
  std::string rows;
};

Recorder::Recorder(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
  state_->path = path;
  state_->file.open(path, std::ios::binary);
  if (!state_->file) {
    throw Error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
  state_->append(
      fmt::format("frame,id,{},{}\n", fmt::join(body_headers, ","), fmt::join(shape_headers, ",")));
}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

bool Recorder::record(const World& world) {
  State& state = *state_;
  if (state.is_full) return false;
  state.rows.clear();
  world.get_body_ids(state.ids);
  for (const BodyId id : state.ids) {
    const Body body = world.body(id);
    if (!body.enabled) continue;
    state.add_row(world, id, body);
    state.is_full =
        ++state.row_count > limits::rows || state.bytes + state.rows.size() > limits::file_bytes;
    if (state.is_full) return false;
  }
  state.append(state.rows);
  ++state.frames;
  return true;
}

}  // namespace graze::io
