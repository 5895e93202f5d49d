#!/usr/bin/env bash
# Builds and tests in the environment of environment.yml, which has a current compiler and current
# libraries. The environment is kept in .cache/conda, or in $GRAZE_CONDA_PREFIX.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

if in_conda; then
  check conda-check "$@"
  exit
fi
prepare_conda
micromamba run --prefix "$conda_prefix" "$0" "$@"
