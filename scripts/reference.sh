#!/usr/bin/env bash
# Makes results/reference, the run behind docs/performance.md. It takes about half an hour, and
# goes on from where it stopped if it is started again.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need @command @peers
build_command peers
work=$root/results/reference-in-progress
measure() { "$(folder peers)/bin/graze" run "$@" --resume --out "$work" >/dev/null; }

hard=(clustered mixed-sizes mostly-static corridor bullets zoo)
headline=naive,grid,auto,naive-aos,cell-list
searches=grid,sweep,quadtree,auto,cell-list,memory-floor
peers=box2d,chipmunk-hash,chipmunk-tree,boost-rtree,cgal

measure uniform --counts 100..1k --methods "$headline" --repetitions 15
measure uniform --counts 10k --methods "$headline" --time-limit 120
measure uniform --counts 100k,1M --methods grid,auto,cell-list --repetitions 9
measure uniform --methods "$headline" --time-limit 40 --budget-ms 16.7
measure uniform --stage broad --counts 1k,10k --methods "naive,$searches,$peers" --threads 1
measure uniform clouds crowded "${hard[@]}" --stage broad --counts 100k \
  --methods "$searches,$peers" --threads 1 --time-limit 120
measure uniform clouds "${hard[@]}" --stage broad --counts 1M --methods auto --threads 1
measure uniform --stage broad --counts 10M --methods auto --threads 1 --frames 2 --repetitions 3
measure clouds crowded "${hard[@]}" --counts 100,1k --methods auto --repetitions 15
measure clouds --counts 100k,1M --methods auto,cell-list --repetitions 7
measure uniform-integer zoo zoo-integer bullets --counts 100k --methods auto,cell-list,discrete \
  --threads 1
measure points-in-polygon circle-pairs box-pairs capsule-pairs convex-pairs polygon-pairs \
  swept-circles --counts 10k --methods all --threads 1 --frames 32 --repetitions 15
measure points-in-polygon --counts 100k --methods all --isa all --threads 1
measure points-in-polygon --counts 100k --vertices 40k --methods all --threads 1 --time-limit 20

rm -rf "$root/results/reference"
mv "$work" "$root/results/reference"
cat "$root/results/reference/summary.md"
