#!/usr/bin/env bash
# The manual's recipe for GNU parallel makes up the whole run.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need parallel
prepare_command
make_scratch
cd "$scratch"
sweep=(run uniform clouds circle-pairs --counts 100..3k --threads 1 --frames 2 --repetitions 1)
parallel --will-cite --halt now,fail=1 --jobs 2 "$graze" "${sweep[@]}" --shard '{}/4' --resume \
  --out 'shard-{}' ::: 1 2 3 4 >/dev/null 2>&1
"$graze" report shard-* --out merged >/dev/null
"$graze" "${sweep[@]}" --out whole >/dev/null 2>&1

# answers FOLDER: each row of a run and its answer. Times are left out, since shards run side by side.
answers() {
  paste <(column_of scenario "$1") <(column_of n "$1") <(column_of method "$1") \
    <(column_of status "$1") <(column_of checksum "$1") | sort
}
answers whole | grep -c ok >/dev/null || fail "the whole run has no answers"
diff <(answers whole) <(answers merged) || fail "the shards are not the whole run"
say "four shards make up the whole run"
