#!/usr/bin/env bash
# graze as WebAssembly: serves its page, packs it for npm, or times it. docs/web.md says more.
# shellcheck source=scripts/emscripten.sh
source "$(dirname "${BASH_SOURCE[0]}")/emscripten.sh"

action=${1:-serve}
shift || true
case $action in
  serve)
    port=${1:-8000}
    if [[ ! $port =~ ^[1-9][0-9]{0,4}$ ]] || ((port > 65535)); then
      fail "the port is '$port', but it must be from 1 to 65535"
    fi
    build_package
    build_site
    say "the page is in $site. Open http://localhost:$port/, and stop with Ctrl-C"
    with_emscripten python3 -m http.server --bind 127.0.0.1 --directory "$site" "$port" >/dev/null
    ;;
  pack)
    build_package
    mkdir -p "$root/dist"
    echo "$root/dist/$(with_emscripten npm pack "$root/web" --pack-destination "$root/dist" --silent)"
    ;;
  bench)
    build_package
    build_native graze_command graze_print_scene
    with_emscripten node "$root/web/bench/bench.js" "$@"
    ;;
  *)
    fail "usage: ./run web [serve [PORT] | pack | bench [--help]]"
    ;;
esac
