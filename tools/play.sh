#!/usr/bin/env bash
# Installs what is missing, builds the game and its tools into build/bin, and runs the game with these arguments.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/build.sh
source "$root/tools/build.sh"

(
  cd "$root"
  install_packages "${play_packages[@]}"
  [[ -f build/build.ninja || -f build/Makefile ]] || configure build -DORTHOLAP_TESTS=OFF
  build build programs
)
exec "$root/build/bin/ortholap" "$@"
