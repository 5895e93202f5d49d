#!/usr/bin/env bash
# The command and some tests, with conda-forge's compiler and libraries.
# It needs micromamba. The environment is kept in .cache/conda, or in $GRAZE_CONDA_PREFIX.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

if in_conda; then
  check conda-check -LE 'slow|soak' -E _NOT_BUILT "$@"
  make_scratch
  "$(folder conda-check)/bin/graze" run uniform survivors "$root/examples/level/level.tmx" \
    --sprites "$root/examples/level/ship.png" --counts 100 --threads 1 --frames 2 --repetitions 1 \
    --out "$scratch/run" >/dev/null
  exit
fi
prepare_conda
micromamba run --prefix "$conda_prefix" "$0" "$@"
