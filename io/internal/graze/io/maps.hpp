#pragma once

// What lies behind `load_level`.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "graze/io.hpp"

namespace graze::io {

/// Whether the file is meant as a map of Tiled or LDtk, or as GeoJSON: by its extension, or because
/// `text` (its content, if at hand) starts as XML or as a JSON object does.
[[nodiscard]] bool is_map(const std::filesystem::path& path, std::string_view text = {});

/// `load_level` for a text that is decoded already. Messages call it `source`. Without a `folder`,
/// no file is opened, and a map that needs another file is refused.
[[nodiscard]] Level parse_level(std::string_view text, const std::string& source,
                                const std::optional<std::filesystem::path>& folder,
                                LoadOptions options = {});

/// `load_level` for a caller that adds the origin back itself, and so needs no warning of it.
[[nodiscard]] Level read_level_file(const std::filesystem::path& path, const LoadOptions& options);

/// A file as the ground of a scenario: every body is static, and the warnings are in the summary.
[[nodiscard]] Level read_map(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace graze::io
