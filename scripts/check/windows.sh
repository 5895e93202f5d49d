#!/usr/bin/env bash
# Usage: windows.sh PATTERN [CTEST_ARGUMENT...]. Cross-compiles the library and its tests with
# MinGW-w64, and runs under Wine the tests whose names do not match the pattern.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

left_out=$1
shift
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

# tests_of PROGRAM: the full names of its tests, one a line.
tests_of() {
  wine "$1" --gtest_list_tests | tr -d '\r' | awk '/^[^ ]/ { suite = $1 } /^ / { print suite $1 }'
}

# Each program runs once, so the pattern becomes a list of names for GoogleTest.
GTEST_FILTER=-$(for program in "$(folder windows)"/bin/*_tests.exe; do tests_of "$program"; done |
  grep -E "$left_out" | paste -s -d :)
export GTEST_FILTER
run_tests windows "$@"
