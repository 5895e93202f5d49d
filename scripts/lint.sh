#!/usr/bin/env bash
# Runs clang-format, shellcheck and clang-tidy on the named files, or on all code, tests included.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need @command @tests @peers libomp-dev clang-format clang-tidy shellcheck git
cd "$root"

files=("$@")
if (($# == 0)); then
  mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi
((${#files[@]} > 0)) || fail "git lists no files here"

# matching PATTERN: those of the files whose names match, one a line.
matching() { printf '%s\n' "${files[@]}" | { grep -E "$1" || true; }; }

say "clang-format"
matching '\.[ch]pp$' | xargs -r clang-format --dry-run --Werror

say "shellcheck"
matching '\.sh$|(^|/)run$' | xargs -r shellcheck --external-sources

# The peers' build is the one that compiles everything. Headers are checked where they are included.
say "clang-tidy"
configure peers -DGRAZE_BUILD_TESTS=ON
matching '\.cpp$' | xargs -r -n 1 -P "$(processors)" \
  clang-tidy -p "$(folder peers)" --quiet --extra-arg=-fno-caret-diagnostics \
  --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-bitwise-instead-of-logical \
  --extra-arg=-Wno-unused-function
say "lint passed"
