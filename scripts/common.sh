# shellcheck shell=bash
# What ./run and its scripts share: installing Debian packages, and building a CMake preset.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

library_packages=(g++ cmake ninja-build libxsimd-dev)
command_packages=(libbenchmark-dev libcli11-dev libfmt-dev libtomlplusplus-dev libpugixml-dev
  nlohmann-json3-dev zlib1g-dev libzstd-dev libpng-dev libfast-float-dev libabsl-dev)
test_packages=(libgtest-dev libgmock-dev libgmp-dev libgeos-dev)
peer_packages=(libbox2d-dev libchipmunk-dev libcgal-dev libboost-dev libgeos-dev libembree-dev
  libnanoflann-dev)
python_packages=(python3-dev pybind11-dev python3-numpy)
clang_packages=(clang libomp-dev libclang-rt-dev)

say() { printf 'run: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

# Whether the environment of environment.yml is active. It has everything, and needs no root.
in_conda() { [[ -n ${CONDA_PREFIX:-} && -d $CONDA_PREFIX/include/xsimd ]]; }

processors() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# one_at_a_time COMMAND...: for commands that install packages, since targets may run side by side.
one_at_a_time() {
  if command -v flock >/dev/null; then { flock 9 && "$@" 9<&-; } 9<"$root/run"; else "$@"; fi
}

apt_get() {
  one_at_a_time as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=120 "$@" >&2
}

# need PACKAGE...: installs those that are missing. @library, @command, @tests, @peers, @python and
# @clang stand for the lists above.
need() {
  local name wanted=() missing=()
  for name in "$@"; do
    case $name in
      @library) wanted+=("${library_packages[@]}") ;;
      @command) wanted+=("${library_packages[@]}" "${command_packages[@]}") ;;
      @tests) wanted+=("${test_packages[@]}") ;;
      @peers) wanted+=("${peer_packages[@]}") ;;
      @python) wanted+=("${python_packages[@]}") ;;
      @clang) wanted+=("${clang_packages[@]}") ;;
      *) wanted+=("$name") ;;
    esac
  done
  if in_conda || [[ -n ${GRAZE_NO_INSTALL:-} ]]; then return; fi
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "this is not Debian, so nothing is installed for you. Install your system's form of:" \
      "${wanted[*]} (environment.yml gets the build's share from conda-forge)"
    return
  fi
  for name in "${wanted[@]}"; do
    if [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$name" 2>/dev/null) != ?i* &&
      " ${missing[*]} " != *" $name "* ]]; then
      missing+=("$name")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    fail "packages are missing and there is no sudo. As root: apt-get install ${missing[*]}"
  fi
  say "installing the missing Debian packages: ${missing[*]}"
  apt_get update || say "apt-get update failed; trying the package lists that are there"
  apt_get install -y --no-install-recommends "${missing[@]}" ||
    fail "could not install ${missing[*]}. If you have them some other way, set GRAZE_NO_INSTALL=1"
}

# The preset of the everyday build. Conda's compiler gets a build folder of its own.
main_preset() { if in_conda; then echo conda; else echo release; fi; }

# folder PRESET: where CMakePresets.json builds it.
folder() { if [[ $1 == release ]]; then echo "$root/build"; else echo "$root/build-$1"; fi; }

# configure PRESET [CMAKE_ARGUMENT...]. CMake's messages show only if it fails.
configure() {
  local preset=$1 log options=()
  shift
  command -v cmake >/dev/null || fail "cmake is not installed"
  if [[ -n ${GRAZE_WERROR:-} ]]; then options+=("-DGRAZE_WERROR=$GRAZE_WERROR"); fi
  if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  if ! log=$(cmake -S "$root" --preset "$preset" ${options[@]+"${options[@]}"} "$@" 2>&1); then
    printf '%s\n' "$log" >&2
    fail "could not configure the $preset build"
  fi
}

# compile PRESET [TARGET...]: builds a configured preset; everything if no target is named.
compile() {
  local preset=$1
  shift
  cmake --build "$(folder "$preset")" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}" \
    --target "${@:-all}" >&2
}

# build_command PRESET: builds the graze command alone, which needs none of the tests' packages.
build_command() {
  local options=()
  if [[ ! -f $(folder "$1")/build.ninja ]]; then options+=(-DGRAZE_BUILD_TESTS=OFF); fi
  configure "$1" ${options[@]+"${options[@]}"}
  compile "$1" graze_command
}

# Builds the everyday command, and sets $graze to its path.
prepare_command() {
  need @command
  build_command "$(main_preset)"
  # shellcheck disable=SC2034 # for the caller
  graze=$(folder "$(main_preset)")/bin/graze
}

# The Python whose packages are installed here. Another may come before it on the PATH.
python_program() {
  if in_conda; then
    echo "$CONDA_PREFIX/bin/python"
  elif [[ -z ${GRAZE_PYTHON:-} && -f /etc/debian_version ]]; then
    echo /usr/bin/python3
  else
    command -v "${GRAZE_PYTHON:-python3}" || fail "there is no ${GRAZE_PYTHON:-python3}"
  fi
}

# Installs environment.yml into .cache/conda, or into $GRAZE_CONDA_PREFIX, and sets $conda_prefix.
prepare_conda() {
  command -v micromamba >/dev/null || fail "this target needs micromamba on the PATH"
  conda_prefix=${GRAZE_CONDA_PREFIX:-$root/.cache/conda}
  say "installing environment.yml into $conda_prefix"
  one_at_a_time install_environment
}

install_environment() {
  local action=create
  if [[ -d $conda_prefix/conda-meta ]]; then action=install; fi
  micromamba "$action" --yes --quiet --prefix "$conda_prefix" --file "$root/environment.yml" \
    --override-channels --channel conda-forge >&2
}

# run_tests PRESET [CTEST_ARGUMENT...]: runs the tests of a preset that has been built.
run_tests() {
  local preset=$1
  shift
  # Tests run side by side, so a thread that waits must not spin.
  OMP_WAIT_POLICY=passive ctest --test-dir "$(folder "$preset")" \
    --parallel "${CTEST_PARALLEL_LEVEL:-$(processors)}" --output-on-failure --no-tests=error \
    --timeout 300 --progress "$@"
}

# tests_by_program PRESET [CTEST_ARGUMENT...]: for each GoogleTest program, a line with its name and the
# --gtest_filter that picks the same tests as the arguments do. An emulator is slow to start a
# program, so it gets all of its tests at once.
tests_by_program() {
  local preset=$1
  shift
  ctest --test-dir "$(folder "$preset")" --show-only --verbose "$@" |
    sed -nE 's|.*/bin/([a-z0-9_.]+)"? "--gtest_filter=([^"]*)".*|\1 \2|p' |
    awk '{ tests[$1] = tests[$1] ":" $2 }
      END { for (name in tests) print name, "--gtest_filter=" substr(tests[name], 2); exit NR == 0 }' ||
    fail "no test of the $preset build matches: $*"
}

# check PRESET [CTEST_ARGUMENT...]: builds everything in a preset, and runs its tests.
check() {
  configure "$1" -DGRAZE_BUILD_TESTS=ON
  compile "$1"
  run_tests "$@"
}

# Sets $scratch to a new folder outside the checkout, which is removed when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# column_of NAME FOLDER: prints a column of a run's results, which must have no quoted cell.
column_of() {
  awk -F , -v name="$1" 'NR == 1 { for (i = 1; i <= NF; ++i) if ($i == name) column = i; next }
    { print $column }' "$2/results.csv"
}

# try_consumer FOLDER CMAKE_ARGUMENT...: builds tests/consumer there,
# and runs it.
try_consumer() {
  local build=$1
  shift
  cmake -S "$root/tests/consumer" -B "$build" -G Ninja --log-level=WARNING \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@" >&2
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}" >&2
  "$build/consumer"
  if [[ " $* " == *" -DWITH_IO=ON "* ]]; then
    "$build/io_consumer" "$root/examples/level" "$build/recording.csv"
  fi
  if grep -E '"command".*tests/consumer/[a-z_]+\.cpp' "$build/compile_commands.json" |
    grep -E -- ' -(fopenmp|ffp-contract|fno-fast-math|Wall|m(avx|arch))|xsimd'; then
    fail "graze's flags leaked into the project that uses it"
  fi
}
