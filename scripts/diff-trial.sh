#!/usr/bin/env bash
# Measures how often `graze diff` errs on this machine. Ten times it runs one sweep twice, and a third
# time with 30% more objects under the same name, which is a real slowdown of about 30%.
# The argument is the number of repetitions (default 20).
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

repetitions=${1:-20}
prepare_command
make_scratch
cd "$scratch"

# measure COUNTS FOLDER
measure() {
  "$graze" run uniform --counts "$1" --methods grid,cell-list --threads 1 \
    --repetitions "$repetitions" --out "$2" >/dev/null 2>&1
}

alarms=0
caught=0
for trial in {1..10}; do
  measure 10k,50k "old-$trial"
  measure 10k,50k "same-$trial"
  measure 13k,65k "more-$trial"
  sed 's/,full,13000,/,full,10000,/; s/,full,65000,/,full,50000,/' "more-$trial/results.csv" >slow.csv
  "$graze" diff "old-$trial" "same-$trial" | tail -n 1 >&2 || alarms=$((alarms + 1))
  "$graze" diff "old-$trial" slow.csv 2>/dev/null | tail -n 1 >&2 || caught=$((caught + 1))
done
echo "false alarms: $alarms of 10; slowdowns caught: $caught of 10"
