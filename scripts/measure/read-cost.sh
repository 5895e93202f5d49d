#!/usr/bin/env bash
# The time and memory to read large scenes and recordings.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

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

# One body in a hundred is replaced in each frame.
for frames in 100 1000; do
  awk -v frames="$frames" 'BEGIN {
    print "frame,id,x,y,radius"
    for (f = 0; f < frames; ++f) {
      for (i = 100 * f; i < 100 * f + 10000; ++i) printf "%d,b%d,%.3f,%.3f,0.5\n", f, i, 300 * rand(), 300 * rand()
    }
  }' >"$scratch/recording.csv"
  command time -f "$frames frames of 10000 bodies, $(wc -c <"$scratch/recording.csv") bytes: %e s, %M KiB" \
    "$graze" pairs "$scratch/recording.csv" --frame 0 >/dev/null
done
