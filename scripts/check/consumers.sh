#!/usr/bin/env bash
# A user's project, through find_package and through FetchContent.
# The first uses an installation that has been moved, and the second the last commit, with -ffast-math.
# Each way, it links graze::graze with the other libraries hidden, and then graze::io as well.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need @command git pkg-config
make_scratch

hidden=()
for package in absl benchmark CLI11 FastFloat fmt GTest nlohmann_json PNG pugixml ZLIB; do
  hidden+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done
with_io=(-DWITH_IO=ON)
for package in absl FastFloat fmt nlohmann_json PNG pugixml ZLIB; do
  with_io+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=OFF")
done

say "find_package"
build_command "$(main_preset)"
cmake --install "$(folder "$(main_preset)")" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved"
"$scratch/moved/bin/graze" --version
try_consumer "$scratch/installed" "-DCMAKE_PREFIX_PATH=$scratch/moved" \
  -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON "${hidden[@]}" --no-warn-unused-cli
try_consumer "$scratch/installed" "${with_io[@]}" --no-warn-unused-cli

say "C, through find_package and through pkg-config"
cmake -S "$root/tests/c/consumer" -B "$scratch/c" -G Ninja --log-level=WARNING \
  "-DCMAKE_PREFIX_PATH=$scratch/moved" >&2
cmake --build "$scratch/c" >&2
"$scratch/c/bounce"
libraries=$(dirname "$(find "$scratch/moved" -name libgraze_c.so)")
read -r -a flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs graze)
cc -std=c99 "$root/c/examples/bounce.c" "${flags[@]}" -o "$scratch/bounce"
LD_LIBRARY_PATH=$libraries "$scratch/bounce"

say "FetchContent"
try_consumer "$scratch/fetched" "-DGRAZE_GIT_URL=file://$root" \
  "-DGRAZE_GIT_TAG=$(git -C "$root" rev-parse HEAD)" "-DCMAKE_CXX_FLAGS=-ffast-math" \
  "-DGRAZE_SKIP_ISAS=sse2;avx512" -DGRAZE_WERROR=ON \
  "${hidden[@]}" --no-warn-unused-cli
# In the same folder, the library is not compiled again, and as one file graze::io compiles quickly.
try_consumer "$scratch/fetched" "${with_io[@]}" --no-warn-unused-cli
