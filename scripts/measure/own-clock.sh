#!/usr/bin/env bash
# The benchmark and the recorder against separate programs with their own clocks.
#
# It fails if the figures for `shooter` at a stage, or the replay of a recorded game, are more than
# 20% from the program's own, or if recording adds more than 30%.
#
#   ./run measure own-clock [BODIES]          all of it; `shooter` has 25000 by default
#   ./run measure own-clock calls [ENEMIES]   only the recorded game (default 2000)
#
# A shared machine's pace changes from second to second, so the two take turns five times, and the
# round with the median ratio counts.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

stages=(full contacts step)
bodies=${1:-25000}
enemies=2000
if [[ ${1:-} == calls ]]; then
  stages=()
  enemies=${2:-$enemies}
fi
prepare_command
compile "$(main_preset)" graze_own_clock graze_own_clock_calls
make_scratch
cd "$scratch"

# own_ms PROGRAM ARGUMENT...: the time of a frame by that program's own clock.
own_ms() { "$(dirname "$graze")/$1" "${@:2}" | cut -d ' ' -f 1; }

# compare FILE FIRST SECOND LEAST MOST: each line of the file has the two times of a round. The
# second may be from LEAST to MOST per cent above the first.
agree=true
compare() {
  awk '{ print $2 / $1, $1, $2 }' "$1" | sort -g |
    awk -v topic="$1" -v first="$2" -v second="$3" -v least="$4" -v most="$5" 'NR == 3 {
      gap = 100 * ($1 - 1)
      printf "%-9s %s %.3f ms, %s %.3f ms: %+.0f%%\n", topic, first, $2, second, $3, gap
      exit gap < least || gap > most
    }' || agree=false
}

for stage in "${stages[@]}"; do
  for round in {1..5}; do
    own=$(own_ms graze_own_clock "$stage" "$bodies")
    "$graze" run shooter --stage "$stage" --counts "$bodies" --methods auto --threads 1 \
      --frames 32 --out "$stage-$round" >/dev/null 2>&1 || fail "graze run failed at stage $stage"
    echo "$(column_of time_ms "$stage-$round") $own" >>"$stage"
  done
  compare "$stage" benchmark "own clock" -20 20
done

for round in {1..5}; do
  recorded=$(own_ms graze_own_clock_calls "$enemies" game.graze)
  own=$(own_ms graze_own_clock_calls "$enemies")
  "$graze" run game.graze --counts 1x --methods auto --out "replay-$round" \
    >/dev/null 2>&1 || fail "graze run failed on the recording, or its answers differ"
  echo "$own $(awk -F , '$3 == "all" { print $6 }' "replay-$round/replay.csv")" >>replay
  echo "$own $recorded" >>recording
done
compare replay "own clock" replay -20 20
compare recording without with -100 30

$agree || fail "the benchmark is over 20% from a program's own clock, or recording adds over 30%"
