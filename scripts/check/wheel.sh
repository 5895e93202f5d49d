#!/usr/bin/env bash
# pip installs the Python package from a wheel and from a git URL.
# Tests and an example run with each, outside the checkout. The build tools come from the conda
# environment, so it needs micromamba and no package index.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need git ccache
if ! in_conda; then
  prepare_conda
  exec micromamba run --prefix "$conda_prefix" "$0"
fi
make_scratch

# A repository of its own lets the git URL see changes that are not committed yet.
mkdir "$scratch/source" "$scratch/tmp"
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --ignore-failed-read -T - -c | tar -C "$scratch/source" -x
cd "$scratch/source"
git init --quiet
git add --all
git -c user.name=graze -c user.email=graze@localhost commit --quiet --message 'Try the package'
cd "$scratch"

# pip clones into TMPDIR. With both sources under one base, the second build comes from ccache. The
# flags and the depth of the build folder are those of the preset conda-check, so after that check
# the library comes from ccache the first time too, if the environment is outside the checkout.
export TMPDIR=$scratch/tmp CCACHE_BASEDIR=$scratch CMAKE_CXX_COMPILER_LAUNCHER=ccache
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}
# ccache tells compilers apart by name, and left alone pip would call this one g++.
export CXX=${CXX:-c++}
options=(--quiet --no-index --no-deps --no-build-isolation --no-cache-dir
  "--config-settings=cmake.define.GRAZE_WERROR=${GRAZE_WERROR:-OFF}"
  '--config-settings=cmake.define.CMAKE_CXX_FLAGS_RELEASE=-Og -DNDEBUG'
  --config-settings=cmake.define.GRAZE_SKIP_ISAS=sse2 --config-settings=build-dir=build-wheel)

# try_install NAME REQUIREMENT PYTEST_ARGUMENT...
try_install() {
  local name=$1 requirement=$2
  shift 2
  say "installing from the $name"
  python -m venv --system-site-packages --without-pip "$name"
  "$name/bin/python" -m pip install "${options[@]}" "$requirement"
  "$name/bin/python" -m pytest -q "$@"
  cp source/python/examples/pygame_horde.py "$name"
  SDL_VIDEODRIVER=dummy "$name/bin/python" "$name/pygame_horde.py" --screenshot "$name/horde.png"
  [[ -s $name/horde.png ]] || fail "the horde example drew nothing"
}

say "building a wheel"
python -m pip wheel "${options[@]}" --wheel-dir dist ./source
try_install wheel dist/graze-*.whl source/python/tests
try_install repository "git+file://$scratch/source" source/python/tests/test_package.py
