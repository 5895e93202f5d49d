// World's calls that move characters.

#include <array>

#include "arrays.hpp"
#include "bindings.hpp"

namespace graze::python {
namespace {

struct FloorRow {
  std::int64_t body;
  Vec2 normal;
  Vec2 body_position;
  float body_angle;
};

struct MoveHitRow {
  std::int64_t body = no_body;
  Vec2 normal{};
  Vec2 position{};
};

struct MoveRow {
  Vec2 position;
  bool on_floor;
  bool on_wall;
  bool on_ceiling;
  bool crushed;
  FloorRow floor;
  std::array<MoveHitRow, MoveHits::capacity> hits;
};

/// The tuple holds `up`, `max_slope`, `snap`, `drop_through`, `max_lift`, `step_height` and `mask`.
MoveOptions to_move_options(const py::tuple& fields) {
  const auto field = [&](std::size_t index) -> py::object { return fields[index]; };
  MoveOptions options;
  options.up = to_vec2(field(0), "up");
  options.max_slope = to_number(field(1), "max_slope");
  options.snap = to_number(field(2), "snap");
  options.drop_through = py::bool_(field(3));
  options.max_lift = to_number(field(4), "max_lift");
  options.step_height = to_number(field(5), "step_height");
  if (!field(6).is_none()) options.mask = to_bits(field(6), "mask");
  return options;
}

py::tuple move_one(SharedWorld& self, py::handle body, py::handle motion_value,
                   py::handle previous_floor, const py::tuple& fields, bool is_test) {
  const BodyId id = to_body_id(body);
  const Vec2 motion = to_vec2(motion_value, "motion");
  MoveOptions options = to_move_options(fields);
  if (!previous_floor.is_none()) {
    options.previous_floor = {
        .body = to_body_id(py::getattr(previous_floor, "body")),
        .normal = to_vec2(py::getattr(previous_floor, "normal"), "normal"),
        .body_position = to_vec2(py::getattr(previous_floor, "body_position"), "body_position"),
        .body_angle = to_number(py::getattr(previous_floor, "body_angle"), "body_angle")};
  }
  const Move move = in_turn(self, [&] {
    return is_test ? self.world.test_move(id, motion, options)
                   : self.world.move_and_slide(id, motion, options);
  });
  py::list hits;
  for (const MoveHit& hit : move.hits) {
    hits.append(py::make_tuple(pack(hit.body), from_vec2(hit.normal), from_vec2(hit.position)));
  }
  py::object floor = py::none();
  if (move.floor.body != BodyId{}) {
    floor = py::make_tuple(pack(move.floor.body), from_vec2(move.floor.normal),
                           from_vec2(move.floor.body_position), move.floor.body_angle);
  }
  return py::make_tuple(from_vec2(move.position), move.on_floor, move.on_wall, move.on_ceiling,
                        floor, hits, move.crushed);
}

MoveRow row_of_move(const Move& move) {
  MoveRow row{move.position,
              move.on_floor,
              move.on_wall,
              move.on_ceiling,
              move.crushed,
              {pack_or_none(move.floor.body), move.floor.normal, move.floor.body_position,
               move.floor.body_angle},
              {}};
  for (std::size_t i = 0; i < move.hits.size(); ++i) {
    row.hits[i] = {pack(move.hits[i].body), move.hits[i].normal, move.hits[i].position};
  }
  return row;
}

/// `moves` has the floors that go in, and gets the answers. Python has made it, of `move_dtype`.
void move_many(SharedWorld& self, const Array<std::int64_t>& bodies, const py::list& columns,
               py::array moves, const py::tuple& fields) {
  const Table motions(columns, 2);
  const MoveOptions options = to_move_options(fields);
  const std::span rows(static_cast<MoveRow*>(moves.mutable_data()),
                       static_cast<std::size_t>(moves.nbytes()) / sizeof(MoveRow));
  in_batch(self, [&](Scratch& scratch) {
    const std::span<Move> made = scratch.take<Move>(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const FloorRow& floor = rows[i].floor;
      made[i] = {};
      if (floor.body != no_body) {
        made[i].floor = {unpack(floor.body), floor.normal, floor.body_position, floor.body_angle};
      }
    }
    self.world.move_each(to_body_ids(items_of(bodies), scratch), motions.snapshot(0, scratch),
                         motions.snapshot(1, scratch), made, options);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = row_of_move(made[i]);
  });
}

}  // namespace

py::dtype move_dtype() {
  const py::dtype floor = struct_dtype(
      {{"body", "i8"}, {"normal", "2f4"}, {"body_position", "2f4"}, {"body_angle", "f4"}});
  const py::dtype hit = struct_dtype({{"body", "i8"}, {"normal", "2f4"}, {"position", "2f4"}});
  py::list fields;
  fields.append(py::make_tuple("position", "2f4"));
  for (const char* flag : {"on_floor", "on_wall", "on_ceiling", "crushed"}) {
    fields.append(py::make_tuple(flag, "?"));
  }
  fields.append(py::make_tuple("floor", floor));
  fields.append(py::make_tuple("hits", hit, MoveHits::capacity));
  return py::module_::import("numpy").attr("dtype")(fields, py::arg("align") = true);
}

void bind_moves(WorldClass& world) { world.def("move", move_one).def("move_each", move_many); }

}  // namespace graze::python
