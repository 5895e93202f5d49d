# shellcheck shell=bash
# What web.sh and web-test.sh share: Emscripten, and building the package and the page with it.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

emscripten_version=4.0.9
emscripten=$root/.cache/emscripten
site=$(folder web)/site

# with_emscripten COMMAND...: its environment has Node too. It is kept from the native builds, which
# must not find its linker.
with_emscripten() { PATH=$root/web/node_modules/.bin:$emscripten/bin:$PATH "$@"; }

install_web_tools() {
  need cmake ninja-build
  if [[ ! -d $emscripten/lib/emscripten-$emscripten_version ]]; then
    command -v micromamba >/dev/null || fail "this target needs micromamba on the PATH"
    say "installing Emscripten into $emscripten"
    # Debian's xsimd is older than its support for WebAssembly.
    one_at_a_time micromamba create --yes --quiet --prefix "$emscripten" --override-channels \
      --channel conda-forge "emscripten=$emscripten_version" 'xsimd>=13' >&2
  fi
  (cd "$root/web" && with_emscripten npm install --no-package-lock --ignore-scripts --no-audit \
    --no-fund --loglevel=error >&2)
}

# configure_web [CMAKE_ARGUMENT...]
configure_web() {
  # Emscripten would take minutes to compile the C and C++ libraries that it picks by itself. These
  # are the builds of them that conda-forge ships, with the parts that catch exceptions.
  local libraries='-nodefaultlibs -lnoexit -lc-debug -lmalloc -lcompiler_rt -lstubs-debug'
  libraries+=' -lc++-noexcept -lc++abi -lunwind'
  local memory='-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=256KB'
  # A link above -O1 would run Binaryen, of which conda-forge pairs too old a version with Emscripten.
  with_emscripten configure web -Dxsimd_DIR="$emscripten/share/cmake/xsimd" \
    --toolchain "$emscripten/lib/emscripten-$emscripten_version/cmake/Modules/Platform/Emscripten.cmake" \
    -DCMAKE_EXE_LINKER_FLAGS="$libraries $memory" -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1 "$@"
}

# Makes web/ a whole npm package.
build_package() {
  install_web_tools
  configure_web -DGRAZE_BUILD_TESTS=OFF -DGRAZE_SKIP_ISAS=scalar
  with_emscripten compile web graze_module
  cp "$(folder web)/bin/graze.wasm" "$root/web/src"
  cp "$root/LICENSE" "$root/web"
  with_emscripten tsc --project "$root/web/src" >&2
}

build_site() {
  rm -rf "$site"
  with_emscripten esbuild "$root"/web/page/{main.js,worker.js,style.css,index.html} --bundle \
    --splitting --format=esm --loader:.html=copy --outdir="$site" --log-level=warning
  cp "$root/web/src/graze.wasm" "$site"
}

# build_native TARGET...: in the everyday build.
build_native() {
  local options=()
  need @command
  if [[ ! -f $(folder "$(main_preset)")/build.ninja ]]; then options+=(-DGRAZE_BUILD_TESTS=OFF); fi
  configure "$(main_preset)" ${options[@]+"${options[@]}"}
  compile "$(main_preset)" "$@"
  GRAZE_NATIVE_BIN=$(folder "$(main_preset)")/bin
  export GRAZE_NATIVE_BIN
}
