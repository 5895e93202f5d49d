#!/usr/bin/env bash
# False alarms and misses of `graze diff` on this machine.
#
# Each trial runs one sweep twice, and a third
# time with 30% more objects under the same name, which is a real slowdown of about 30%.
# The arguments are the number of repetitions (by default, graze's own 5) and of trials (10).
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

repetitions=${1:-5}
trials=${2:-10}
prepare_command
make_scratch
cd "$scratch"

# measure COUNTS FOLDER
measure() {
  "$graze" run uniform --counts "$1" --methods grid,cell-list --threads 1 \
    --repetitions "$repetitions" --out "$2" >/dev/null 2>log || fail "graze run failed: $(<log)"
}

# says_slower OLD NEW. Any other way for the comparison to fail ends the trial.
says_slower() {
  local status=0 tally
  "$graze" diff "$1" "$2" >differences 2>log || status=$?
  tally=$(tail -n 1 differences)
  echo "$2: $tally" >&2
  if ((status > 1)) || grep -q 'answer changed\|not timed\|^Only in' differences; then
    fail "graze diff did not compare the times: $(cat log differences)"
  fi
  [[ $tally == *slower* ]]
}

alarms=0
caught=0
for ((trial = 1; trial <= trials; ++trial)); do
  measure 10k,50k "old-$trial"
  measure 10k,50k "same-$trial"
  measure 13k,65k "more-$trial"
  sed -i 's/,full,13000,/,full,10000,/; s/,full,65000,/,full,50000,/' "more-$trial/results.csv"
  if says_slower "old-$trial" "same-$trial"; then alarms=$((alarms + 1)); fi
  if says_slower "old-$trial" "more-$trial"; then caught=$((caught + 1)); fi
done
echo "false alarms: $alarms of $trials; slowdowns caught: $caught of $trials"
