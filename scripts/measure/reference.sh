#!/usr/bin/env bash
# The runs behind docs/performance.md.
#
# Makes results/reference. It takes about 20 minutes, and goes on from where it stopped if it is
# started again. The summary's first table has the headline: the lead over the fastest rival of any
# kind, and over the fastest other library.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @command @peers
build_command peers
cd "$root"
work=$root/results/reference-in-progress
measure() { "$(folder peers)/bin/graze" run "$@" --resume --out "$work" >/dev/null; }

scenes=(clouds crowded clustered mixed-sizes mostly-static corridor bullets zoo)
games=(shooter bullet-hell resting destructible slivers terrain)
curves=naive,grid,auto,naive-aos,cell-list
engines=box2d,chipmunk-hash,chipmunk-tree
rivals=cell-list,$engines,boost-rtree,cgal
# A rival's frame can take a hundred times graze's, so most comparisons are short. That flatters the
# padded trees, and never graze.
briefly=(--counts 100k --threads 1 --frames 6 --repetitions 3 --row-limit 8)

# Methods that are compared are measured in one call, so that they share the machine's slow spells.
measure uniform --counts 100k --methods "grid,auto,$rivals" --threads 1 --row-limit 60
measure uniform --counts 100..1k --methods "$curves" --threads 1 --repetitions 15
measure uniform --counts 3k..30k --methods "$curves" --threads 1 --row-limit 10
measure uniform --counts 300k,1M --methods grid,auto,cell-list --threads 1 --row-limit 15
measure uniform --counts 100k,1M --methods auto --threads all
measure "${games[@]}" --methods "auto,$rivals" "${briefly[@]}"
measure "${scenes[@]}" --methods auto,cell-list "${briefly[@]}"
measure uniform --stage broad --methods "grid,sweep,quadtree,auto,memory-floor,$rivals" "${briefly[@]}"
measure clouds --stage contacts --methods auto "${briefly[@]}"
measure turned-boxes convex-polygons --stage contacts --methods auto,box2d --counts 100k \
  --threads 1 --frames 6 --repetitions 3 --row-limit 20
measure uniform --stage contacts --methods "auto,cell-list,$engines" "${briefly[@]}"
measure "${games[@]}" clouds zoo --counts 1k --methods auto --threads 1
measure examples/level/level.tmx --sprites examples/level/ship.png,examples/level/rock.png \
  --counts 1k --methods auto,cell-list --threads 1
measure shooter --counts 20k --methods auto --threads 1 --budget-ms 2 --row-limit 20
measure points-in-polygon circle-pairs box-pairs capsule-pairs convex-pairs polygon-pairs \
  swept-circles --counts 10k --methods all --threads 1 --frames 16 --repetitions 9
measure points-in-polygon --counts 100k --methods simd,textbook --isa all --threads 1
measure points-in-polygon --counts 100k --vertices 40k --methods all --threads 1 --frames 8 \
  --row-limit 10

# Most of these rivals take a tenth of a second or more for a frame.
asking=(--counts 100k --frames 1 --repetitions 3 --row-limit 15)
measure rays line-of-sight shape-casts neighbours nearest move-and-query --threads 1,2 \
  --methods "auto,auto-single,cell-list,embree,nanoflann,boost-rtree,$engines" "${asking[@]}"
measure rays --counts 100..10k --methods naive,auto,cell-list --threads 1 --frames 8 --repetitions 3
measure uniform --counts 80k --methods auto,auto-events --threads 1

measure walkers{,-slopes}{,-circles,-capsules} --counts 10k --methods auto,tile-mover --threads 1
measure walkers-slopes --counts 10k --methods auto-each --threads 1,2
short=(--frames 16 --repetitions 3)
measure rays{,-capsules,-turned-boxes,-pentagons} --counts 30k --methods auto --threads 1 \
  --frames 4 --repetitions 5
measure long-beams long-moves far-nearest masked-nearest --counts 1k,10k,100k --methods auto --threads 1
measure heap --counts 30,300 --methods auto --threads 1 "${short[@]}"
measure long-shots --counts 1k,10k,100k --methods auto --threads 1 "${short[@]}"
measure late-layers --counts 1k,10k,100k --methods auto --threads 1 "${short[@]}"
measure uniform off-centre capsules turned-boxes pentagons hitboxes --stage step --methods auto \
  --counts 10k --threads 1 --frames 16 --repetitions 5
measure rollback --counts 100k --threads 1 "${short[@]}"
measure horde pile --counts 4900,100k --methods auto --substeps 4 --threads 1,2 "${short[@]}"
measure {horde,pile}-mixed --counts 1024 --methods auto --substeps 4 --threads 1 "${short[@]}"
measure horde --counts 1024 --threads 1 "${short[@]}"
measure horde-{boxes,capsules} pile{,-boxes,-capsules} --counts 1024 --threads 1 --substeps 4 \
  --methods auto,chipmunk-tree,chipmunk-hash,push-apart "${short[@]}"

rm -rf "$root/results/reference"
mv "$work" "$root/results/reference"
cat "$root/results/reference/summary.md"
