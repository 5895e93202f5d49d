#!/usr/bin/env bash
# The Python package beside scipy, shapely and pygame: results/python.
# It runs in the conda environment, because Debian 12 has no shapely 2 and no pymunk. Arguments go to
# python/bench/compare.py.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

prepare_conda
micromamba install --yes --quiet --prefix "$conda_prefix" --override-channels --channel conda-forge \
  scipy 'shapely>=2' pymunk >&2
cd "$root"
micromamba run --prefix "$conda_prefix" ./run python python/bench/compare.py "$@"
say "to chart the results: ./run graze report results/python"
