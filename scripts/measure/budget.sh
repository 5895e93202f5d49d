#!/usr/bin/env bash
# How far five searches for what fits a budget agree.
# Each finds how much of `shooter` fits in 2 ms. It fails if the largest answer is more than 15% above
# the smallest, and takes about three minutes.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

prepare_command
make_scratch
cd "$scratch"

for run in {1..5}; do
  "$graze" run shooter --counts 20k --methods auto --threads 1 --budget-ms 2 --out "$run" \
    >verdict 2>/dev/null || fail "graze run failed"
  grep -o 'fits .* in 2 ms' verdict
  paste <(column_of n "$run") <(column_of steady_max_ms "$run") |
    awk '$2 <= 2 && $1 > most { most = $1 } END { print most + 0 }' >>answers
done
sort -n answers | awk '{ all = all " " $1 } NR == 1 { least = $1 } END {
  printf "the largest counts that fitted:%s, which are %.0f%% apart\n", all, 100 * ($1 / least - 1)
  exit $1 > 1.15 * least
}' || fail "the runs are more than 15% apart"
