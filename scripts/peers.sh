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

common=(--methods all --threads 1 --repetitions 3 --time-limit 10)
"$graze" run uniform clouds crowded clustered mixed-sizes mostly-static corridor bullets zoo \
  --stage broad --counts 1k,10k,100k --frames 16 "${common[@]}" --out "$out" >/dev/null
"$graze" run points-in-polygon circle-pairs box-pairs capsule-pairs convex-pairs polygon-pairs \
  swept-circles --counts 10k "${common[@]}" --resume --out "$out"
