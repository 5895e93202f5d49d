#!/usr/bin/env bash
# The release build on emulated older x86 CPUs.
# An instruction that one of them lacks crashes it here, which a run on a new CPU never shows.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

[[ $(uname -m) == x86_64 ]] || fail "this target needs an x86-64 machine"
need @command @tests qemu-user
configure release -DGRAZE_BUILD_TESTS=ON
compile release
bin=$(folder release)/bin
make_scratch
export OMP_WAIT_POLICY=passive

# answers NAME [EMULATOR...]: runs a small sweep, and prints the checksums of its scenes and answers.
answers() {
  local out=$scratch/$1
  shift
  "$@" "$bin/graze" run uniform clouds zoo bullets points-in-polygon polygon-pairs swept-circles \
    --counts 300 --threads 1 --frames 2 --repetitions 1 --out "$out" >"$out.log" 2>&1 ||
    { cat "$out.log" >&2 && return 1; }
  grep -oE '\bh[0-9a-f]{16}\b' "$out/results.csv" | sort -u
}

native=$(answers native)
programs=$(tests_by_program release -L old-cpu)
for model in qemu64:sse2 Nehalem:sse2 Haswell:avx2; do
  cpu=${model%:*}
  say "$cpu"
  emulator=(qemu-x86_64 -cpu "$cpu,check=off")
  best=$("${emulator[@]}" "$bin/graze" list isas | tail -n 1)
  [[ $best == "${model#*:}" ]] || fail "$cpu should stop at ${model#*:}, not at $best"
  [[ $(answers "$cpu" "${emulator[@]}") == "$native" ]] || fail "$cpu gives other answers"
  while read -r program filter; do
    "${emulator[@]}" "$bin/$program" "$filter" --gtest_brief=1
  done <<<"$programs"

  status=0
  "${emulator[@]}" "$bin/graze" run uniform --isa avx512 --out "$scratch/refused" || status=$?
  ((status == 2)) || fail "avx512 on $cpu should exit with 2, not $status"
done
