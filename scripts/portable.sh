#!/usr/bin/env bash
# Checks that what depends on the compiler stays in core/src/compiler.hpp. No build here uses MSVC,
# so nothing else would notice.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

extensions='__builtin|__attribute__|__declspec|__restrict|__int128|__FLT_|__DBL_|\b(__)?asm(__)?\b'
extensions+='|\b(gnu|clang|msvc)::|_Pragma|pragma +(GCC|clang)|__GNUC__|__clang__|_MSC_VER'
if grep -rnE --include='*.[ch]pp' --exclude=compiler.hpp "$extensions" core kernels world io c examples; then
  fail "the lines above depend on the compiler; use the forms in core/src/compiler.hpp"
fi
say "only core/src/compiler.hpp depends on the compiler"
