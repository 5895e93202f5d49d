#!/usr/bin/env bash
# The library's tests, unoptimised and without OpenMP. Not in CI.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @library @tests
check debug -LE 'slow|soak' "$@"
