#pragma once

#include <cstddef>
#include <span>

/// Gives some bytes the length and checksum that they need, and reads them as a snapshot. Returns
/// false if they are refused. Otherwise a World must restore them, play on, and come back.
bool play_snapshot(std::span<const std::byte> input);
