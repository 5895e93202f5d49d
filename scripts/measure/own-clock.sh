#!/usr/bin/env bash
# The benchmark against a separate program with its own clock.
#
# Holds the benchmark's figures for `shooter` against a separate program with its own clock, and
# fails if they are more than 20% apart at a stage. The argument is the count (default 25000).
# A shared machine's pace changes from second to second, so the two take turns five times, and the
# round with the median ratio counts.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

bodies=${1:-25000}
prepare_command
compile "$(main_preset)" graze_own_clock
make_scratch
cd "$scratch"

agree=true
for stage in full contacts step; do
  for round in {1..5}; do
    own=$("$(dirname "$graze")/graze_own_clock" "$stage" "$bodies" | cut -d ' ' -f 1)
    "$graze" run shooter --stage "$stage" --counts "$bodies" --methods auto --threads 1 \
      --frames 32 --out "$stage-$round" >/dev/null 2>&1 || fail "graze run failed at stage $stage"
    column_of time_ms "$stage-$round" | awk -v own="$own" '{ print own / $1, $1, own }' >>"$stage"
  done
  sort -g "$stage" | awk -v stage="$stage" 'NR == 3 {
    gap = 100 * ($1 - 1)
    printf "%-8s benchmark %.3f ms, own clock %.3f ms: %+.0f%%\n", stage, $2, $3, gap
    exit gap < -20 || gap > 20
  }' || agree=false
done
$agree || fail "the benchmark and the separate program are more than 20% apart"
