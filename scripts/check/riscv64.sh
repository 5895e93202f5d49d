#!/usr/bin/env bash
# The golden hashes on riscv64, which has only the scalar path. Not in CI.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @library g++-riscv64-linux-gnu qemu-user googletest
build=$(folder riscv64)
configure arm64 -B "$build" --toolchain "$root/cmake/toolchain_riscv64.cmake" \
  -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG"
compile riscv64 library_tests
run_tests riscv64 -L gtest -L processor -LE 'slow|soak' "$@"
