#!/usr/bin/env bash
# Cross-compiles for macOS 11 on arm64 and x86-64 with zig. Nothing is run. With --short, arm64 only.
# The library and the C API are built by CMake, as one half of a universal build, and linked. The
# rest is only compiled, against Debian's headers of the libraries that it uses. The short form
# links nothing, and leaves out the command and the Python module.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
cd "$root"

[[ $# == 0 || $* == --short ]] || fail "usage: ./run check macos [--short]"
is_short=$(($# > 0))
need @command
((is_short)) || need @python

zig_prefix=${GRAZE_ZIG_PREFIX:-$root/.cache/zig}
if [[ ! -x $zig_prefix/bin/zig ]]; then
  command -v micromamba >/dev/null || fail "this check needs micromamba on the PATH"
  say "installing zig into $zig_prefix"
  one_at_a_time micromamba create --yes --quiet --prefix "$zig_prefix" --override-channels \
    --channel conda-forge zig=0.15 >&2
fi
export ZIG_GLOBAL_CACHE_DIR=$zig_prefix/cache ZIG_LOCAL_CACHE_DIR=$zig_prefix/cache

# All of /usr/include would bring Linux's C library with it.
link_headers() {
  mkdir -p "$1"
  ln -sf /usr/include/{xsimd,fmt,absl,fast_float,nlohmann,pugixml.hpp,pugiconfig.hpp} \
    /usr/include/{png.h,pngconf.h,pnglibconf.h,zstd.h,zstd_errors.h,toml++,benchmark,CLI,pybind11} "$1"
  cat >"$1/xsimd-config.cmake" <<END
add_library(xsimd INTERFACE IMPORTED)
target_include_directories(xsimd INTERFACE $1)
END
}

# write_tools FOLDER PROCESSOR: a compiler that takes Apple's options for a universal build, and makes
# the half for one processor. Like Apple's, it refuses whatever the system's C++ library lacked in
# macOS 11. zig's linker takes no list of exports, so that option is dropped.
write_tools() {
  cat >"$1/c++" <<END
#!/usr/bin/env bash
options=()
while ((\$# > 0)); do
  case \$1 in
    -Xarch_$2) ;;
    -Xarch_* | -arch | -isysroot) shift ;;
    -Xlinker) if [[ \$2 == -exported_symbols_list ]]; then shift 3; else options+=("\$1"); fi ;;
    -mavx512f) options+=("\$1" -mevex512) ;; # Clang implies this, and zig does not.
    CMakeCXXCompilerId.cpp) options+=(-c "\$1") ;; # To link, zig would first build libc++.
    *) options+=("\$1") ;;
  esac
  shift
done
exec "$zig_prefix/bin/zig" c++ -target ${2/arm64/aarch64}-macos.11.0 -g0 -fno-sanitize=all \\
  -U_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS -D_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS=1 \\
  "\${options[@]}"
END
  for tool in ar ranlib; do
    printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$zig_prefix/bin/zig" "$tool" >"$1/$tool"
  done
  chmod +x "$1"/{c++,ar,ranlib}
}

build_library() {
  local build=$1 target=graze_c skipped=
  if ((is_short)); then target=graze_c_objects skipped=scalar; fi
  cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Darwin \
    -DCMAKE_OSX_SYSROOT="$build" \
    -DCMAKE_OSX_ARCHITECTURES="arm64;x86_64" -DCMAKE_CXX_COMPILER="$build/c++" \
    -DCMAKE_AR="$build/ar" -DCMAKE_RANLIB="$build/ranlib" \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -Dxsimd_DIR="$build/include" \
    -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DGRAZE_BUILD_COMMAND=OFF -DGRAZE_BUILD_TESTS=OFF -DGRAZE_INSTALL=OFF -DGRAZE_WITH_OPENMP=OFF \
    -DGRAZE_SKIP_ISAS="$skipped" -DGRAZE_WERROR=ON >&2
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}" \
    --target graze "$target" >&2
}

# compile_sources FOLDER NAME PATH...: compiles the sources in the paths as one file, in that order.
compile_sources() {
  local build=$1 name=$2 path
  say "compiling $name in $(basename "$build")"
  for path in "${@:3}"; do
    find "$path" -name peers -prune -o -name '*.cpp' -printf "#include \"$root/%p\"\n" | sort
  done >"$build/$name.cpp"
  "$build/c++" -std=c++20 -Wall -Wextra -Werror -isystem "$build/include" \
    -isystem "$build/include/python" -I{core,kernels,world,io,c,scenarios,bench}/include \
    -Iio/internal -I{"$name",bench,c,core}/src -DGRAZE_{COMPILER,VERSION,PYTHON_VERSION}='""' \
    -DZLIB_CONST= -c "$build/$name.cpp" -o "$build/$name.o"
}

link_python_headers() {
  local headers
  headers=$("$(python_program)" -c 'import sysconfig; print(sysconfig.get_path("include"))')
  mkdir -p "$1"
  ln -sf "$headers"/* "$1"
  ln -sf /usr/include/*/"$(basename "$headers")"/pyconfig.h "$1"
}

for processor in arm64 x86_64; do
  build=$(folder "macos-$processor")
  link_headers "$build/include"
  write_tools "$build" "$processor"
  build_library "$build"
  compile_sources "$build" io io/src
  compile_sources "$build" c c/src/levels.cpp
  if ((is_short)); then break; fi
  link_python_headers "$build/include/python"
  compile_sources "$build" python python/src
  compile_sources "$build" bench bench/src/{ground,methods,harness,report,commands}
  compile_sources "$build" tools tools/src
  compile_sources "$build" scenarios scenarios/src
done
say "graze compiles for macOS"
