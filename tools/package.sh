#!/usr/bin/env bash
# Installs what is missing, builds the programs, and packs them as build/ortholap_VERSION_ARCH.deb.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

install_packages "${play_packages[@]}" "${deb_packages[@]}"
# A build of its own, with Debian's hardening.
export DEB_BUILD_MAINT_OPTIONS=hardening=+all
configure build-deb -DORTHOLAP_TESTS=OFF -DCMAKE_CXX_FLAGS="$(dpkg-buildflags --get CPPFLAGS)" \
  -DCMAKE_EXE_LINKER_FLAGS="$(dpkg-buildflags --get LDFLAGS)"
build build-deb programs
cpack --config build-deb/CPackConfig.cmake -B build
