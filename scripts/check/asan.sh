#!/usr/bin/env bash
# The tests under the address and undefined-behaviour sanitizers.
# With --short, it leaves out the slow ones.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @command @tests @clang
export LSAN_OPTIONS="suppressions=$root/tests/leaks.txt:print_suppressions=0"
if [[ $* == --short ]]; then check asan -LE 'slow|soak'; else check asan -LE soak "$@"; fi
