# shellcheck shell=bash
# Every system package that the project needs, by its Debian name. The other scripts source this file.
# "a|b" takes either, and installs a.
# shellcheck disable=SC2034

play_packages=(
  g++ cmake ninja-build pkg-config ca-certificates
  'libcurl4-openssl-dev|libcurl4-gnutls-dev' libstb-dev libsdl2-dev libproj-dev nlohmann-json3-dev
  libcairo2-dev libpango1.0-dev libcli11-dev libeigen3-dev libfmt-dev libhwy-dev libpugixml-dev libsqlite3-dev zlib1g-dev
  libicu-dev libzip-dev libwebp-dev
  libprotozero-dev libpolyclipping-dev libglm-dev libgles-dev
  fonts-roboto-unhinted fonts-dejavu-core fonts-droid-fallback fonts-noto-core fonts-nanum
)
test_packages=(
  libgtest-dev libgmock-dev libgeographiclib-dev libcpp-httplib-dev libssl-dev librapidcheck-dev
  xvfb xdotool x11-xkb-utils gdal-bin gpsbabel nghttp2-server openssl libgl1-mesa-dri libegl-mesa0
)
web_packages=(cmake ninja-build curl ca-certificates perl xz-utils bzip2)
deb_packages=(dpkg-dev file)
arm64_packages=(g++-aarch64-linux-gnu qemu-user)
bench_packages=(libbenchmark-dev libpixman-1-dev curl time)
ci_packages=(clang clang-format clang-tidy-22 libclang-rt-dev shellcheck git)

# The oldest that build the game, as Debian numbers them. Ubuntu has them from 24.04 on.
oldest_versions=('g++=4:12' 'cmake=3.25' 'libcurl4-openssl-dev=7.87')

is_installed() {
  local name
  for name in ${1//|/ }; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] && return 0
  done
  return 1
}

# Fails, and says why, when the newest that apt offers is too old.
refuse_old_system() {
  local entry offered too_old=
  for entry in "${oldest_versions[@]}"; do
    offered=$(LC_ALL=C apt-cache policy "${entry%%=*}" | sed -n '/^ *Candidate: \([0-9].*\)/{s//\1/p;q;}')
    if [[ -n $offered ]] && dpkg --compare-versions "$offered" lt "${entry#*=}"; then
      too_old+="  ${entry%%=*} ${entry##*[=:]} or later, and this system has ${offered#*:}"$'\n'
    fi
  done
  [[ -z $too_old ]] && return 0
  printf 'Nothing was installed. Ortholap needs:\n%sUse Debian 12, Ubuntu 24.04 or later, or see docs/install.md.\n' \
    "$too_old" >&2
  return 1
}

# Installs those of the named packages that are missing. Without apt it names them, and lets the build try.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -f build/CMakeCache.txt ]] && [[ -x build/bin/ortholap ]] && return 0
    echo "This system has no apt. Install its equivalents of these Debian packages: ${*%%|*}" >&2
    echo "docs/install.md names them for Fedora, Arch and Homebrew." >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("${package%%|*}")
  done
  ((${#missing[@]} > 0)) || return 0

  refuse_old_system || return 1
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  refuse_old_system || return 1 # a fresh system knew no versions until now
  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
