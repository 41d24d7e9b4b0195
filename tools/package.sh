#!/usr/bin/env bash
# Installs what is missing, builds the programs, and packs them as build/ortholap_VERSION_ARCH.deb.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

build_programs
install_packages "${deb_packages[@]}"
cpack --config build/CPackConfig.cmake -B build
