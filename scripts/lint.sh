#!/usr/bin/env bash
# Runs the formatters and linters on the named files, or on all code, tests included.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need @command @tests @peers @python libomp-dev clang-format clang-tidy shellcheck git
cd "$root"

files=("$@")
if (($# == 0)); then
  mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi
((${#files[@]} > 0)) || fail "git lists no files here"

# matching PATTERN: those of the files whose names match, one a line.
matching() { printf '%s\n' "${files[@]}" | { grep -E "$1" || true; }; }

say "clang-format"
matching '\.[ch](pp)?$' | xargs -r clang-format --dry-run --Werror

say "shellcheck"
matching '\.sh$|(^|/)run$' | xargs -r shellcheck --external-sources

mapfile -t python_files < <(matching '\.pyi?$')
if ((${#python_files[@]} > 0)); then
  say "ruff and mypy"
  # Debian 12 has no ruff, and its mypy is too old for the package's annotations.
  if in_conda; then conda_prefix=$CONDA_PREFIX; else prepare_conda; fi
  "$conda_prefix/bin/ruff" format --check --quiet "${python_files[@]}"
  "$conda_prefix/bin/ruff" check --quiet "${python_files[@]}"
  "$conda_prefix/bin/mypy"
fi

if (($# == 0)); then
  "$root/scripts/includes.sh"
  "$root/scripts/portable.sh"
fi

# tidy PRESET [OPTION...]: checks the files named on standard input. Headers are checked where they
# are included.
tidy() {
  xargs -r -n 1 -P "$(processors)" clang-tidy -p "$(folder "$1")" --quiet "${@:2}" \
    --config-file="$root/.clang-tidy" --extra-arg=-fno-caret-diagnostics \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-bitwise-instead-of-logical \
    --extra-arg=-Wno-unused-function
}

say "clang-tidy"
with_python=(-DGRAZE_BUILD_PYTHON=ON "-DPython_EXECUTABLE=$(python_program)")
if (($# == 0)); then
  configure peers -DGRAZE_BUILD_TESTS=ON "${with_python[@]}"
  # Most of the time goes on system headers, so each target's files are checked as one.
  # misc-unused-using-decls then sees nothing, and needs a file to be named.
  rm -rf "$(folder lint)"
  configure lint "${with_python[@]}"
  mapfile -t units < <(find "$(folder lint)" -name 'unity_*.cxx' | sort)
  printf '%s\n' "${units[@]}" | tidy lint --checks=-misc-unused-using-decls
  mapfile -t files < <(matching '\.cpp$' |
    grep -vxFf <(sed -n "s|^#include \"$root/\(.*\)\"|\1|p" "${units[@]}"))
  matching '\.cpp$' | tidy peers
else
  # A file that is joined with others has no compile command of its own.
  configure lint -DCMAKE_UNITY_BUILD=OFF "${with_python[@]}"
  matching '\.cpp$' | tidy lint
fi
say "lint passed"
