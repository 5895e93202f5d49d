#!/usr/bin/env bash
# The tests that depend on the processor, built with MinGW-w64 and run under Wine.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @library googletest g++-mingw-w64-x86-64-posix wine wine64
configure windows -DGRAZE_BUILD_TESTS=ON
compile windows

# Wine needs no display, and must not offer to download Mono or Gecko. Its home is outside the
# checkout, since it holds a link to the root folder.
make_scratch
WINEPREFIX=$scratch
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY
WINEPATH=
for library in libstdc++-6.dll libwinpthread-1.dll; do
  WINEPATH+="$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name="$library")");"
done
export WINEPATH

# Wine's services would start again for each program, and hold its output open until they ended.
wineserver --persistent
trap 'wineserver --kill && wineserver --wait; rm -rf "$scratch"' EXIT
wine wineboot >"$scratch/boot.log" 2>&1 || fail "Wine did not start: $(<"$scratch/boot.log")"

programs=$(tests_by_program windows -LE 'slow|soak' "$@")
while read -r program filter; do
  wine "$(folder windows)/bin/$program" "$filter" --gtest_brief=1 </dev/null
done <<<"$programs"
run_tests windows -LE gtest -E _NOT_BUILT
