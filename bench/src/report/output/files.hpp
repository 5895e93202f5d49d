#pragma once

#include <filesystem>
#include <string_view>

namespace graze::bench {

/// Where a report in `folder` keeps the picture of a scenario.
[[nodiscard]] std::filesystem::path picture_path(const std::filesystem::path& folder,
                                                 std::string_view scenario);

}  // namespace graze::bench
