#!/usr/bin/env bash
# The library's threaded tests under the thread sanitizer.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @library @tests @clang
# Archer tells the sanitizer how libomp synchronises; without it every barrier looks like a race.
OMP_TOOL_LIBRARIES=$(clang++ -print-resource-dir)/../../libarcher.so
[[ -f $OMP_TOOL_LIBRARIES ]] || fail "Archer is not at $OMP_TOOL_LIBRARIES"
export OMP_TOOL_LIBRARIES TSAN_OPTIONS='ignore_noninstrumented_modules=1 halt_on_error=1'
check tsan -L threads "$@"
