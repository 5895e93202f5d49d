#!/usr/bin/env bash
# Builds and tests in the environment of environment.yml, which has a current compiler and current
# libraries. The environment is kept in .cache/conda, or in $GRAZE_CONDA_PREFIX.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

command -v micromamba >/dev/null || fail "this target needs micromamba on the PATH"
prefix=${GRAZE_CONDA_PREFIX:-$root/.cache/conda}
action=create
if [[ -d $prefix/conda-meta ]]; then action=install; fi
say "installing environment.yml into $prefix"
micromamba "$action" --yes --quiet --prefix "$prefix" --file "$root/environment.yml" \
  --override-channels --channel conda-forge >&2
micromamba run --prefix "$prefix" "$root/run" test "$@"
