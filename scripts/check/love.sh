#!/usr/bin/env bash
# Plays the LÖVE horde on the C API in a virtual display, and saves its picture as build/love.png.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @command love xvfb xauth libgl1 libgl1-mesa-dri
build=$(folder release)
configure release
compile release graze_c
timeout 120 xvfb-run --auto-servernum love "$root/tests/c/love" "$root/c/examples/love" \
  "$build/c/libgraze_c.so" "$build/love.png"
