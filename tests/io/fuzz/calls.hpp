#pragma once

#include <string>

/// Replays a recording of calls, or gives false if it is refused.
bool play_calls(std::string input);
