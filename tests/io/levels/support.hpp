#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "graze/error.hpp"
#include "graze/io/maps.hpp"
#include "graze/world.hpp"

namespace graze {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
  return out << '(' << v.x << ", " << v.y << ')';
}

inline std::ostream& operator<<(std::ostream& out, const Box& box) {
  return out << Vec2{box.min_x, box.min_y} << " to " << Vec2{box.max_x, box.max_y};
}

}  // namespace graze

namespace graze::io {

inline std::ostream& operator<<(std::ostream& out, const Label& label) {
  return out << label.layer << '|' << label.name << '|' << label.class_name << '|'
             << testing::PrintToString(label.properties);
}

}  // namespace graze::io

namespace graze::io::test {

#ifdef GRAZE_CASES
inline const std::filesystem::path cases = GRAZE_CASES;
#endif

/// Opens no file.
inline Level parse_map(std::string_view text, const std::string& name,
                       const LoadOptions& options = {}) {
  return parse_level(text, name, std::nullopt, options);
}

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the text was: " << text;
}

/// Passes if there is just one warning, and its text holds `part`.
inline testing::AssertionResult warns(const Warnings& warnings, const std::string& part) {
  if (warnings.size() == 1) return mentions(warnings[0], part);
  return testing::AssertionFailure() << "the warnings were: " << testing::PrintToString(warnings);
}

/// Each pair's ids as "a,b", those of two static bodies included.
inline std::vector<std::string> pairs_of(const Level& level) {
  Scene scene = level.scene;
  for (Body& body : scene.bodies) body.is_static = false;
  World world;
  add_scene(world, scene);
  BodyPairs pairs = world.collide();
  pairs.sort();
  std::vector<std::string> ids;
  for (const auto [a, b] : pairs) ids.push_back(scene.ids[a.index] + ',' + scene.ids[b.index]);
  return ids;
}

/// The files with these extensions under GRAZE_TEST_DATA, or none if that is not set.
inline std::vector<std::filesystem::path> real_files(const char* folder,
                                                     const std::vector<std::string>& extensions) {
  std::vector<std::filesystem::path> files;
  const char* root = std::getenv("GRAZE_TEST_DATA");
  if (root == nullptr || *root == '\0') return files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(std::filesystem::path(root) / folder)) {
    if (std::count(extensions.begin(), extensions.end(), entry.path().extension().string()) > 0) {
      files.push_back(entry.path());
    }
  }
  return files;
}

/// Passes if the call throws an Error whose text holds `expected`.
template <class Call>
testing::AssertionResult refuses(const Call& call, const std::string& expected) {
  try {
    call();
  } catch (const Error& error) {
    if (std::string(error.what()).find(expected) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "it was accepted";
}

/// Even-odd, for a point that is on no edge.
inline bool encloses(const Polygon::Ring& ring, double x, double y) {
  bool inside = false;
  Vec2 a = ring.back();
  for (const Vec2 b : ring) {
    if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y)) inside = !inside;
    a = b;
  }
  return inside;
}

inline Shape placed(const Level& level, std::size_t index) {
  const Body& body = level.scene.bodies.at(index);
  return place(level.scene.shapes.at(level.scene.shape_of.at(index)),
               {body.position, body.angle, body.scale});
}

inline Polygon::Ring ring_of(const Level& level, std::size_t index) {
  return std::get<Polygon>(placed(level, index)).parts().at(0).at(0);
}

/// A map of 16-pixel cells whose content starts on line 2.
inline std::string tmx(const std::string& content) {
  return R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">)"
         "\n" +
         content + "</map>";
}

/// Four tiles, of which only global id 3 has a shape.
inline std::string tileset(const std::string& attributes = "", const std::string& content = "") {
  return R"(<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4" )" + attributes +
         R"(><tile id="2"><objectgroup><object x="1" y="2"><polygon points="0,0 6,0 0,3"/>)"
         "</object></objectgroup></tile>" +
         content + "</tileset>";
}

inline std::string one_cell(const std::string& gid, const std::string& name = "a") {
  return "<layer name=\"" + name + R"(" width="1" height="1"><data encoding="csv">)" + gid +
         "</data></layer>";
}

inline std::string objects(const std::string& content) {
  return R"(<objectgroup name="a">)" + content + "</objectgroup>";
}

}  // namespace graze::io::test
