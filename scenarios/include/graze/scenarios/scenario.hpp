#pragma once

// What a scenario file says. docs/benchmark-files.md describes each key.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graze/io/maps.hpp"
#include "graze/io/text/files.hpp"
#include "graze/scenarios/batch.hpp"
#include "graze/scenarios/queries.hpp"
#include "graze/scenarios/script.hpp"
#include "graze/shapes.hpp"

namespace graze::scenarios {

/// The `format` key. It changes only if a key's meaning does.
inline constexpr int scenario_format = 1;

struct Range {
  double low = 0;
  double high = 0;
};

enum class SizeDistribution { even, inverse_cube };

/// What a game does to a body's velocity before each frame.
enum class Motion { wander, chase, fall };

/// What a group asks of a World at stage step, beyond the step itself.
struct Calls {
  /// Whether its bodies move by `move_and_slide`, and not by `step`.
  bool walks = false;
  /// Whether the game reads their events.
  bool has_events = false;
  /// A sensor that is attached in front of each body.
  std::optional<Shape> hitbox{};
  /// How many each body makes in the mean frame. The bodies take turns.
  double rays = 0;
  double queries = 0;
  double ray_length = 0;
  double query_radius = 0;
  /// The layers that its rays, queries and hitboxes find.
  std::uint32_t sees = 0;

  [[nodiscard]] bool any() const { return walks || has_events || hitbox || rays + queries > 0; }
};

/// Bodies that are drawn alike.
struct BodyGroup {
  double share = 1;
  /// Each is centred on its box, and they are used in turn.
  std::vector<Shape> shapes{};
  /// The longer side of the unturned shape. Without it, a shape keeps its own size.
  std::optional<Range> size{};
  SizeDistribution size_distribution = SizeDistribution::even;
  /// Degrees at the start.
  Range angle{};
  /// Units a frame.
  Range speed{};
  /// The most degrees a frame, either way.
  double spin = 0;
  bool is_static = false;
  /// Static bodies stand side by side in rows of this many, each starting at a whole position.
  std::size_t row = 1;
  std::uint32_t layer = 1;
  std::uint32_t mask = UINT32_MAX;
  /// One word, for the verdict.
  std::string name{};
  /// So many whatever n is, in place of a share of it.
  std::optional<std::size_t> count{};
  /// Each frame, this share of the group and this many more are removed and added elsewhere.
  double respawn = 0;
  std::size_t respawn_count = 0;
  /// The share of the group that stays put in each frame. The bodies take turns to move.
  double resting = 0;
  /// Bodies stand up to this share of the way to the centre, and head for it.
  double crowd = 0;
  Motion motion = Motion::wander;
  /// The index of the group that chasers head for. Without it, they head for the centre.
  std::optional<std::size_t> target{};
  /// Units a frame that a falling body gains in each frame.
  double gravity = 10.0 / 3600;
  /// The speed at which a falling walker now and then leaves the floor.
  double jump = 0;
  double restitution = 1;
  bool is_sensor = false;
  /// Whether the bodies start in a heap: on the floor if they fall, and else at the centre.
  bool is_packed = false;
  Calls calls{};
};

enum class Layout { square, clusters, corridors, lanes, terrain };

/// How the area of a region follows from its `amount`.
enum class Density { cover, box_cover, area_per_body, side };

struct Region {
  Layout layout = Layout::square;
  Density density = Density::cover;
  double amount = 0.2;
  std::size_t clusters = 32;
  /// The side of the square that holds the clusters, in standard deviations of one.
  double spread = 1000;
  /// The width of a corridor, a lane or a rectangle.
  double width = 20;
  /// Makes the square a rectangle of a fixed size.
  std::optional<double> height{};
  /// On a terrain, n counts its vertices.
  double vertices_per_body = 10;
  /// Whether four static boxes close the square in.
  bool has_walls = false;
};

struct Scenario {
  std::string name{};
  std::string summary{};
  /// The counts of a sweep that names none.
  std::vector<std::size_t> counts{};
  /// A kernel scenario has this, and none of what follows.
  std::optional<Kernel> kernel{};
  /// A query scenario has only these. The side of the level is for walkers, and is in tiles.
  std::optional<Query> query{};
  std::size_t level_side = 256;
  WalkerStyle walkers{};

  Region region{};
  /// Takes the region's place, or holds its clusters. Its bodies are static, and are not counted in
  /// n.
  std::optional<io::Level> level{};
  std::vector<BodyGroup> groups{};
  /// Whether bodies are tested along their motion.
  bool swept = false;
  /// Whether positions, sizes and velocities are whole numbers, and angles quarter turns.
  bool integer = false;
  /// A user's own scene or recording, which takes the place of the region and the groups.
  std::shared_ptr<const Script> script{};
  /// The untimed steps in which a crowd of up to 10,000 settles.
  std::size_t settle = 240;
  /// The deepest overlap that the game accepts in a crowd, in diameters.
  double overlap = 0.3;
  /// How many frames the game goes back, and plays again, in every frame.
  std::size_t rollback = 0;

  /// Whether some bodies chase or fall.
  [[nodiscard]] bool is_steered() const;
  /// Whether some do so in a step, and so are pressed together.
  [[nodiscard]] bool is_crowd() const;
  /// Whether a frame makes other calls than a step, which only graze can serve.
  [[nodiscard]] bool is_whole_frame() const;
  /// Whether it is about a whole step, and so runs at that stage unless another is asked for.
  [[nodiscard]] bool is_stepped() const { return is_steered() || is_whole_frame(); }
  /// The untimed frames before the scene is steady. A large one gets fewer.
  [[nodiscard]] std::size_t settling_frames(std::size_t n) const;
};

/// A number of frames for up to 10,000 objects, cut down for n of them.
[[nodiscard]] constexpr std::size_t frames_for_count(std::size_t frames, std::size_t n) {
  return n <= 10'000 ? frames : frames / (n <= 100'000 ? 4 : 16);
}

/// Messages call the text `path`, the scenario is named after it, and the files that the text names
/// are found beside it.
[[nodiscard]] Scenario parse_scenario(std::string_view text, const std::filesystem::path& path,
                                      io::Warnings& warnings);

/// Traced sprites, or else small circles, that move over a level, or else over a square.
[[nodiscard]] Scenario game_scenario(std::string name, std::optional<io::Level> level,
                                     std::span<const std::string> sprite_files,
                                     io::Warnings& warnings);

/// A file of scenarios/, as it was when the command was built.
struct BuiltinScenario {
  std::string_view name;
  std::string_view text;
};

[[nodiscard]] std::span<const BuiltinScenario> builtin_scenarios();
[[nodiscard]] std::vector<std::string> builtin_names();

/// Each throws Error for a name that is not built in.
[[nodiscard]] const BuiltinScenario& find_builtin(std::string_view name);
[[nodiscard]] Scenario builtin_scenario(std::string_view name);

/// Counts such as `250`, `10k` and `1.5M`, and ranges such as `100..1M`, which step 1, 3, 10,
/// between commas. They come back rising, once each.
[[nodiscard]] std::vector<std::size_t> parse_counts(std::string_view text);

}  // namespace graze::scenarios
