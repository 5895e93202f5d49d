#!/usr/bin/env bash
# Runs the golden hashes on riscv64 under qemu, where graze has only its scalar path.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @library g++-riscv64-linux-gnu qemu-user googletest
build=$(folder riscv64)
configure arm64 -B "$build" --toolchain "$root/cmake/toolchain_riscv64.cmake" \
  -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG"
compile riscv64 library_tests
qemu-riscv64 -L /usr/riscv64-linux-gnu "$build/bin/library_tests" --gtest_brief=1 \
  --gtest_filter='*Golden*:FloatState.*'
