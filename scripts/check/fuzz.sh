#!/usr/bin/env bash
# The readers under libFuzzer, for so many seconds (default 20).
# Copy a finding from build-asan/findings to tests/io/fuzz/seeds, where the tests replay it.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @command @tests @clang
configure asan -DGRAZE_BUILD_TESTS=ON
compile asan fuzz_readers
build=$(folder asan)
mkdir -p "$build/corpus" "$build/findings"
"$build/bin/fuzz_readers" -max_total_time="${1:-20}" -max_len=2048 -timeout=20 -rss_limit_mb=4096 \
  -verbosity=0 -print_final_stats=1 -artifact_prefix="$build/findings/" "$build/corpus" \
  "$root/tests/io/fuzz/seeds"
