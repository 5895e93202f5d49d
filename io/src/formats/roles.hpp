#pragma once

// The option `roles`, which docs/formats.md describes.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graze/io.hpp"

namespace graze::io {

/// LDtk's tags of an entity or a tile are in this property, as a JSON array.
inline constexpr const char* tags_property = "__tags";

/// A label's tags: those of LDtk, and the names of the properties that are true.
[[nodiscard]] std::vector<std::string> tags_of(const Label& label);

/// Finds the role that the user gave to a label.
class Roles {
 public:
  explicit Roles(const std::map<std::string, Role>& given);

  [[nodiscard]] bool empty() const { return rules_.empty(); }
  [[nodiscard]] bool gives(Role role) const;

  /// The role of the first key that matches the label's name, tags, properties, class or layer.
  [[nodiscard]] std::optional<Role> find(const Label& label);

  /// Throws if a key has matched none of the labels so far.
  void require_all_used(std::string_view source) const;

 private:
  struct Rule {
    std::string given;
    /// In lower case, and without a "?".
    std::string key;
    Role role;
    bool may_be_unused;
  };

  std::vector<Rule> rules_;
  /// Some of the names that a key could have had, for the message.
  std::set<std::string> seen_;
};

/// Makes the body a sensor or one-way, or neither.
void give_role(Body& body, Role role, bool y_down);

/// Gives every body its role, and removes those that are left out.
void apply_roles(Level& level, const std::map<std::string, Role>& given, std::string_view source);

}  // namespace graze::io
