#!/usr/bin/env bash
# Builds the programs for arm64 with Debian's cross compiler, and runs the golden hashes and the tests of the SIMD
# kernels under qemu-user. The arm64 libraries are unpacked into build-arm64/, so the system keeps one architecture.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

install_packages "${play_packages[@]}" "${arm64_packages[@]}"
root=$PWD/build-arm64/root

unpack_libraries() {
  local apt=$PWD/build-arm64/apt package libraries=(libc6-dev libstdc++6)
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
    -o Dir::State="$apt" -o Dir::State::status=/dev/null -o Dir::Cache="$apt")
  for package in "${play_packages[@]}" "${test_packages[@]}"; do
    if [[ $package == *-dev ]]; then libraries+=("${package%%|*}"); fi
  done
  mkdir -p "$apt"/{lists,archives}/partial "$root.partial"/usr/{bin,lib,sbin}
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install --yes --download-only --no-install-recommends "${libraries[@]}"
  ln -sf usr/{bin,lib,sbin} "$root.partial"
  for package in "$apt"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink -C "$root.partial"
  done
  # A link to an absolute path would lead out of the folder.
  find "$root.partial" -type l -lname '/*' | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
  done
  mv "$root.partial" "$root"
}
[[ -d $root ]] || unpack_libraries

export PKG_CONFIG_SYSROOT_DIR=$root
export PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig:$root/usr/share/pkgconfig
export QEMU_LD_PREFIX=$root
configure build-arm64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$root" \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 \
  -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
  -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$root/usr/lib/aarch64-linux-gnu/pulseaudio"
build build-arm64 programs ortholap-golden render_tests ground_tests

tests=build-arm64/tests/bin
qemu-aarch64 $tests/ortholap-golden tests/determinism/golden_hashes.txt
qemu-aarch64 $tests/render_tests --gtest_filter='*/cpu:CpuRenderer.*'
qemu-aarch64 $tests/ground_tests --gtest_filter='BackEnds.Cpu*'
