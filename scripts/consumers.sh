#!/usr/bin/env bash
# Builds a user's project both ways: against an installation that has been moved, and from the last
# commit through FetchContent, with -ffast-math.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need @command git
make_scratch

say "find_package"
build_command "$(main_preset)"
cmake --install "$(folder "$(main_preset)")" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved"
"$scratch/moved/bin/graze" --version
try_consumer "$scratch/installed" "-DCMAKE_PREFIX_PATH=$scratch/moved" \
  -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON --no-warn-unused-cli

say "FetchContent"
hidden=()
for package in fmt CLI11 benchmark GTest; do
  hidden+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done
try_consumer "$scratch/fetched" "-DGRAZE_GIT_URL=file://$root" \
  "-DGRAZE_GIT_TAG=$(git -C "$root" rev-parse HEAD)" "-DCMAKE_CXX_FLAGS=-O2 -ffast-math" \
  "${hidden[@]}" --no-warn-unused-cli
