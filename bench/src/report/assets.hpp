#pragma once

// The files of assets/, built into the command.

#include <string_view>

namespace graze::bench::assets {

extern const std::string_view chart_css;
extern const std::string_view page_css;
extern const std::string_view page_js;

}  // namespace graze::bench::assets
