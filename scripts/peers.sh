#!/usr/bin/env bash
# Times graze beside the other libraries. Any arguments go to `graze run`, in place of the defaults.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need @command @peers
build_command peers
graze=$(folder peers)/bin/graze
out=$root/results/peers
if [[ -d $out && " $* " != *" --out"* && " $* " != *" --resume"* ]]; then
  earlier=$out-$(date +%Y%m%d-%H%M%S)
  mv "$out" "$earlier"
  say "the earlier comparison is now in $earlier"
fi

if (($# > 0)); then
  if [[ " $* " != *" --out"* ]]; then set -- "$@" --out "$out"; fi
  exec "$graze" run "$@"
fi

common=(--threads 1 --repetitions 3 --row-limit 10)
rivals=auto,cell-list,box2d,chipmunk-hash,chipmunk-tree,boost-rtree,cgal
"$graze" run uniform clouds crowded clustered mixed-sizes mostly-static corridor bullets zoo \
  shooter bullet-hell resting destructible slivers terrain --counts 1k,10k,100k --frames 16 \
  --methods "$rivals" "${common[@]}" --out "$out" >/dev/null
for stage in broad contacts step; do
  if [[ $stage == step ]]; then rivals=auto,box2d,chipmunk-hash,chipmunk-tree; fi
  "$graze" run uniform shooter --stage "$stage" --counts 1k,10k,100k --frames 16 \
    --methods "$rivals" "${common[@]}" --resume --out "$out" >/dev/null
done
askers=auto,auto-single,cell-list,embree,nanoflann,boost-rtree,box2d,chipmunk-hash,chipmunk-tree
"$graze" run rays line-of-sight shape-casts neighbours nearest move-and-query --counts 1k,10k,100k \
  --frames 2 --methods "$askers" "${common[@]}" --resume --out "$out" >/dev/null
"$graze" run points-in-polygon circle-pairs box-pairs capsule-pairs convex-pairs polygon-pairs \
  swept-circles --counts 10k --methods all "${common[@]}" --resume --out "$out"
