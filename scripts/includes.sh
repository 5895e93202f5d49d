#!/usr/bin/env bash
# Checks that includes run one way: a folder uses only those that come before it.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

faults=0

# forbid FOLDER PATTERN: no file in the folder may include a path that starts with the pattern.
forbid() {
  [[ -d $1 ]] || fail "there is no folder $1"
  if grep -rnE --include='*.[ch]pp' "^#include [\"<]($2)" "$1"; then faults=1; fi
}

# one_way PARENT FOLDER...: the folders are given from the ground up, and are all that there are.
one_way() {
  local parent=$1 folder
  shift
  for folder in "$parent"/*/; do
    [[ " $* " == *" $(basename "$folder") "* ]] || fail "$folder has no place in the order of $0"
  done
  while (($# > 1)); do
    folder=$1
    shift
    forbid "$parent/$folder" "($(tr ' ' '|' <<<"$*"))/"
  done
}

one_way kernels/src lanes runtime spatial shapes collide solver
one_way world/src bodies pairs motion queries character step snapshots calls
one_way io/src text formats sprites maps tiled ldtk calls
one_way bench/src ground methods harness report commands

forbid core 'graze/(batch|body|broadphase|world|io|scenarios|bench)'
forbid kernels 'graze/(graze|motion|query|snapshot|world|io|scenarios|bench)|(bodies|pairs|queries|motion|character|step|snapshots|calls)/'
forbid world 'graze/(io|scenarios|bench)'
forbid io 'graze/(scenarios|bench)'
forbid c 'graze/(scenarios|bench)'
forbid scenarios 'graze/bench'
forbid kernels/src/spatial/lanes 'spatial/(index|broadphase)/'
forbid kernels/src/spatial/index 'spatial/broadphase/'
for folder in core kernels world io c scenarios bench tools; do forbid "$folder" '\.\./'; done

((faults == 0)) || fail "the includes above run against the order in docs/architecture.md"
say "includes run one way"
