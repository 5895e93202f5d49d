#!/usr/bin/env bash
# The Python package's tests; arguments go to pytest.
# Debian's pygame and Kivy get a display of their own.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need python3-pytest python3-pygame python3-kivy python3-scipy python3-shapely xvfb xauth \
  libgl1 libgl1-mesa-dri libmtdev1
# Some tests give the command what Python wrote.
prepare_command
export GRAZE_COMMAND=$graze
cd "$root"
if in_conda; then exec ./run python -m pytest -q -rs "$@"; fi
# A library that does not load must fail its tests here, and not skip them.
GRAZE_REQUIRE_ALL=1 xvfb-run --auto-servernum ./run python -m pytest -q "$@"
