#!/usr/bin/env bash
# The tests with conda-forge's current compiler and libraries.
# It needs micromamba. The environment is kept in .cache/conda, or in $GRAZE_CONDA_PREFIX.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

if in_conda; then
  check conda-check -LE 'slow|soak' "$@"
  exit
fi
prepare_conda
micromamba run --prefix "$conda_prefix" "$0" "$@"
