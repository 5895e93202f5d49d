#!/usr/bin/env bash
# Tests the WebAssembly module in Node, and its package and page in Chromium. Unless the argument is
# --short, it also compiles the library's own tests to WebAssembly, and runs them.
# shellcheck source=scripts/emscripten.sh
source "$(dirname "${BASH_SOURCE[0]}")/emscripten.sh"

[[ $# == 0 || $* == --short ]] || fail "usage: ./run web-test [--short]"
need chromium fonts-dejavu-core
build_package
build_site
build_native graze_lockstep
cd "$root/web"
with_emscripten tsc
GRAZE_SITE=$site with_emscripten node --test --test-concurrency=1 tests/*.test.js
if [[ $* == --short ]]; then exit; fi

need googletest
configure_web -DGRAZE_BUILD_TESTS=ON -DGRAZE_SKIP_ISAS=
with_emscripten compile web lanes_tests kernels_tests query_tests step_tests library_tests
# WebAssembly has no floating-point state to keep, and a test cannot measure its stack.
with_emscripten run_tests web -L gtest -L processor -LE 'soak|native'
