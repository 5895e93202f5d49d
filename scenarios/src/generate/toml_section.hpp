#pragma once

// Typed access to one table of a TOML file, with errors that name the file, the line and the rule.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graze/scenarios/scenario.hpp"

namespace graze::scenarios {

/// Each getter gives nothing for a key that is absent.
class TomlSection {
 public:
  static TomlSection parse(std::string_view text, const std::string& source);

  /// Refuses any other key, and suggests the nearest.
  void allow_only(const std::vector<std::string>& keys) const;
  [[nodiscard]] bool has(std::string_view key) const;

  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
  /// The index of the text among `names`.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view key,
                                                  const std::vector<std::string>& names) const;
  [[nodiscard]] std::optional<double> number(std::string_view key, Range allowed) const;
  [[nodiscard]] std::optional<std::uint32_t> whole(std::string_view key, Range allowed) const;
  /// One number, or `[low, high]`.
  [[nodiscard]] std::optional<Range> range(std::string_view key, Range allowed) const;
  /// One item or a list of them, each text or a whole number.
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;

  /// `[key]`.
  [[nodiscard]] std::optional<TomlSection> section(std::string_view key) const;
  /// Every `[[key]]`, or the one `[key]`.
  [[nodiscard]] std::vector<TomlSection> sections(std::string_view key) const;

  /// Throws Error at the key's line, or at the table's if the key is absent.
  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;
  /// Runs `read`, and puts the key and its line before any Error that it throws.
  void blame(std::string_view key, const std::function<void()>& read) const;

 private:
  struct Table;
  explicit TomlSection(Table table);

  std::shared_ptr<const Table> table_;
};

}  // namespace graze::scenarios
