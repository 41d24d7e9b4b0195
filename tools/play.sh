#!/usr/bin/env bash
# Installs what is missing, builds the game and its tools into build/bin, and runs the game with these arguments.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/build.sh
source "$root/tools/build.sh"

(
  cd "$root"
  build_programs
)
exec "$root/build/bin/ortholap" "$@"
