#!/usr/bin/env bash
# The tests that depend on the processor, for arm64 under qemu.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @library googletest g++-aarch64-linux-gnu qemu-user
check arm64 -L processor -LE 'slow|soak' "$@"
