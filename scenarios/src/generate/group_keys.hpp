#pragma once

// The [[bodies]] tables of a scenario file.

#include "generate/toml_section.hpp"

namespace graze::scenarios {

/// What a length in a scenario file may be.
inline constexpr Range lengths{1e-6, 1e9};

/// The scenario has its region and its level already. Files are found in `folder`.
void read_groups(const TomlSection& file, const std::filesystem::path& folder, Scenario& scenario,
                 io::Warnings& warnings);

}  // namespace graze::scenarios
