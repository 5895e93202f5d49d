#!/usr/bin/env bash
# The command with too little memory.
# It must say so and exit with 2: never be killed, abort, or print part of an answer.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

prepare_command
make_scratch

# refuses MEBIBYTES PATTERN ARGUMENT...: runs the command under `ulimit -v`.
refuses() {
  local limit=$1 pattern=$2 status=0
  shift 2
  say "in $limit MiB: graze $*"
  (ulimit -v $((limit * 1024)) && exec timeout 300 "$graze" "$@") >"$scratch/out" \
    2>"$scratch/errors" || status=$?
  tail -n 1 "$scratch/errors" >&2
  ((status == 2)) || fail "the exit status was $status, not 2"
  grep -qE "$pattern" "$scratch/errors" || fail "the error does not match '$pattern'"
  [[ $1 != pairs || ! -s $scratch/out ]] || fail "part of an answer was printed"
}

# A million coincident objects are 5e11 pairs. The default limit of 2^28 pairs is 2 GiB of them.
awk 'BEGIN { print "x,y,radius"; for (i = 0; i < 1000000; ++i) print "3,3,1" }' >"$scratch/pile.csv"
for threads in 1 2; do
  refuses 8192 'max_pairs' pairs "$scratch/pile.csv" --threads "$threads"
  for method in grid sweep quadtree; do
    refuses 1024 'memory|max_pairs' pairs "$scratch/pile.csv" --method "$method" --threads "$threads"
  done
done
refuses 64 'memory' pairs "$scratch/pile.csv"
refuses 256 'memory' run uniform --counts 10M --methods grid --out "$scratch/results"

# 64 threads need more room for their stacks than there is, so the search must make do with fewer.
awk 'BEGIN { print "x,y,radius"; for (i = 0; i < 50000; ++i) print i ",0,0.5" }' >"$scratch/row.csv"
say "in 195 MiB: graze pairs --threads 64"
status=0
(ulimit -v 200000 && exec "$graze" pairs "$scratch/row.csv" --threads 64) >"$scratch/out" \
  2>"$scratch/errors" || status=$?
[[ $status == 0 && $(wc -l <"$scratch/out") == 50000 ]] ||
  [[ $status == 2 && $(<"$scratch/errors") == 'graze: out of memory' ]] ||
  fail "there were neither 49,999 pairs nor a lack of memory: status $status, $(<"$scratch/errors")"
# The library's trial of threads cannot foresee this, so OpenMP ends the command.
OMP_STACKSIZE=1G refuses 512 '[Tt]hread' pairs "$scratch/row.csv" --threads 2
