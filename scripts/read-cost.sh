#!/usr/bin/env bash
# Measures the time and memory that `graze pairs` takes over scene files of two sizes.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need time
prepare_command
make_scratch
for rows in 100000 1000000; do
  awk -v rows="$rows" 'BEGIN {
    side = 3 * sqrt(rows)
    print "id,x,y,radius"
    for (i = 0; i < rows; ++i) printf "b%d,%.3f,%.3f,%.3f\n", i, side * rand(), side * rand(), 0.5 + rand() / 2
  }' >"$scratch/scene.csv"
  command time -f "$rows rows, $(wc -c <"$scratch/scene.csv") bytes: %e s, %M KiB" \
    "$graze" pairs "$scratch/scene.csv" >/dev/null
done
