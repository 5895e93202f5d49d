#include "formats/roles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graze/io/text/names.hpp"
#include "graze/io/text/strings.hpp"
#include "text/text_place.hpp"

namespace graze::io {
namespace {

struct LabelName {
  /// A key may put this and a colon first, to say which is meant.
  std::string_view kind;
  std::string text;
};

/// All that a label can be called, from the most particular to the least.
std::vector<LabelName> names_of_label(const Label& label) {
  std::vector<LabelName> names{{"name", label.name}};
  for (std::string& tag : tags_of(label)) names.push_back({"tag", std::move(tag)});
  for (const auto& [key, value] : label.properties) {
    names.push_back({"property", key + '=' + value});
  }
  names.push_back({"class", label.class_name});
  for (std::string path = label.layer; !path.empty();) {
    const std::size_t slash = path.rfind('/');
    const std::string own = path.substr(slash + 1);
    names.insert(names.end(), {{"layer", path}, {"layer", own}});
    // The second layer of one name is "walls (2)".
    if (own.ends_with(')')) names.push_back({"layer", own.substr(0, own.rfind(" ("))});
    path.resize(slash == std::string::npos ? 0 : slash);
  }
  std::erase_if(names, [](const LabelName& name) { return name.text.empty(); });
  return names;
}

}  // namespace

std::vector<std::string> tags_of(const Label& label) {
  std::vector<std::string> tags;
  for (const auto& [key, value] : label.properties) {
    if (value == "true") tags.push_back(key);
    if (key != tags_property || !value.starts_with('[')) continue;
    // LDtk's tags are identifiers, so no quote is escaped.
    const std::vector<std::string_view> pieces = split(value, '"');
    for (std::size_t i = 1; i < pieces.size(); i += 2) tags.emplace_back(pieces[i]);
  }
  return tags;
}

Roles::Roles(const std::map<std::string, Role>& given) {
  for (const auto& [name, role] : given) {
    std::string key = lower(trim(name));
    const bool is_optional = key.ends_with('?');
    if (is_optional) key.pop_back();
    rules_.push_back({name, std::move(key), role, is_optional});
  }
}

bool Roles::gives(Role role) const {
  return std::any_of(rules_.begin(), rules_.end(),
                     [&](const Rule& rule) { return rule.role == role; });
}

std::optional<Role> Roles::find(const Label& label) {
  constexpr std::size_t most_listed = 100;
  std::optional<Role> found;
  if (empty()) return found;
  for (const auto& [kind, text] : names_of_label(label)) {
    if (kind != "property" && seen_.size() < most_listed) seen_.insert(text);
    const std::string name = lower(text);
    const std::string with_kind = std::string(kind) + ':' + name;
    for (Rule& rule : rules_) {
      if (rule.key != name && rule.key != with_kind) continue;
      rule.may_be_unused = true;
      if (!found) found = rule.role;
    }
  }
  return found;
}

void Roles::require_all_used(std::string_view source) const {
  for (const Rule& rule : rules_) {
    if (rule.may_be_unused) continue;
    const std::vector<std::string> names(seen_.begin(), seen_.end());
    throw LocatedError(fmt::format("{}: {}. A name that ends in '?' may be absent", source,
                                   unknown_name("layer, class or tag", rule.given, names)));
  }
}

void give_role(Body& body, Role role, bool y_down) {
  body.is_sensor = role == Role::sensor;
  body.one_way = role == Role::one_way ? Vec2{0, y_down ? -1.0F : 1.0F} : Vec2{};
}

void apply_roles(Level& level, const std::map<std::string, Role>& given, std::string_view source) {
  if (given.empty()) return;
  Roles roles(given);
  std::vector<std::optional<Role>> role_of_label;
  role_of_label.reserve(level.labels.size());
  for (const Label& label : level.labels) role_of_label.push_back(roles.find(label));
  roles.require_all_used(source);

  Scene& scene = level.scene;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const std::optional<Role> role = role_of_label[level.label_of[i]];
    if (role == Role::left_out) continue;
    if (role) give_role(scene.bodies[i], *role, level.y_down);
    scene.bodies[kept] = scene.bodies[i];
    scene.shape_of[kept] = scene.shape_of[i];
    scene.ids[kept].swap(scene.ids[i]);
    level.label_of[kept++] = level.label_of[i];
  }
  scene.bodies.resize(kept);
  scene.shape_of.resize(kept);
  scene.ids.resize(kept);
  level.label_of.resize(kept);
}

}  // namespace graze::io
