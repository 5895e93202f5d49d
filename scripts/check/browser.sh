#!/usr/bin/env bash
# The report in headless Chromium, wide and narrow.
# There must be no console errors, no requests and no labels that overlap, and hovering must work.
# Arguments are report.html files to check instead.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need chromium fonts-dejavu-core
make_scratch
pages=("$@")
if (($# == 0)); then
  prepare_command
  "$graze" run uniform bullets polygon-pairs --counts 30..3k --frames 2 --repetitions 3 \
    --out "$scratch/fresh" >/dev/null 2>&1
  "$graze" run survivors --counts 300 --methods auto --threads 1 --stage step --frames 2 \
    --budget-ms 0.2 --time-limit 1 --resume --out "$scratch/fresh" >/dev/null 2>&1
  "$graze" run "$root/tests/bench/data/recording.csv" --counts 1x,100x --stage contacts \
    --out "$scratch/game" >/dev/null 2>&1
  "$graze" report "$root/results/reference" --out "$scratch/reference" >/dev/null
  pages=("$scratch/fresh/report.html" "$scratch/game/report.html" "$scratch/reference/report.html")
fi

# Chromium does not start as root with its sandbox on.
flags=(--headless --disable-gpu --disable-background-networking)
if ((EUID == 0)); then flags+=(--no-sandbox); fi

for page in "${pages[@]}"; do
  { cat "$page" && echo '<script>' && cat "$root/tests/browser/probe.js" && echo '</script>'; } \
    >"$scratch/probed.html"
  for width in 1280 500; do
    # The page's own policy makes any request a console error, and no name resolves anyway.
    chromium "${flags[@]}" --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$scratch/profile" \
      --enable-logging=stderr --window-size="$width,900" --dump-dom "file://$scratch/probed.html" \
      >"$scratch/dom" 2>"$scratch/log"
    if grep CONSOLE "$scratch/log" >&2; then fail "$page wrote to the console"; fi
    problems=$(sed -n 's/.*<body data-problems="\([^"]*\)".*/\1/p' "$scratch/dom")
    [[ $problems == none ]] || fail "$page, $width pixels wide: ${problems:-the probe did not run}"
  done
done
say "the reports work in Chromium"
