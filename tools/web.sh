#!/usr/bin/env bash
# Builds the game for the browser into build-web/site/, and serves that on loopback.
# usage: tools/web.sh [--build | --port N]
#   --build   only builds
#   --port N  serves on that port, in place of 8000
# It takes your emcc if that is version 4 or later, and otherwise installs one with micromamba. The libraries' sources
# come from the Debian mirror that apt uses, or from DEBIAN_MIRROR. Both are kept in .cache/web/.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

usage() { sed -n '2,7s/^# //p' "$0"; }
fail() { echo "web: $*" >&2; exit 1; }

port=8000
case "$*" in
  "" | --build) ;;
  --help | -h) usage; exit ;;
  *) [[ $* =~ ^--port\ ([0-9]{1,5})$ ]] || { usage >&2; exit 2; }; port=${BASH_REMATCH[1]} ;;
esac

cache=$PWD/.cache/web
sources=src/platform/browser/cmake/sources.txt
toolchain=(emscripten=4.0.9 clang=21.1.8)

has_own_emcc() { [[ $(emcc -dumpversion 2>/dev/null) =~ ^([0-9]+)\. ]] && ((BASH_REMATCH[1] >= 4)); }

install_toolchain() {
  [[ $(cat "$cache/emscripten/pinned" 2>/dev/null) == "${toolchain[*]}" ]] && return
  command -v micromamba >/dev/null || fail "put Emscripten 4's emcc on the PATH, or install micromamba, which fetches it"
  echo "Installing: ${toolchain[*]}" >&2
  rm -rf "$cache/emscripten" build-web
  micromamba create --yes --quiet --prefix "$cache/emscripten" --override-channels -c conda-forge "${toolchain[@]}" >&2
  echo "${toolchain[*]}" >"$cache/emscripten/pinned"
}

debian_mirror() {
  # shellcheck disable=SC2016  # the field is apt's own
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep -E '^https?://.*/debian/$' | head -1
}

# fetch_source FOLDER SHA-256 PATH
fetch_source() {
  local folder=$cache/sources/$1 mirror
  [[ $(cat "$folder/pinned" 2>/dev/null) == "$2" ]] && return
  mirror=${DEBIAN_MIRROR:-$(debian_mirror || true)}
  [[ -n $mirror ]] || fail "set DEBIAN_MIRROR to the address of a Debian mirror, from which the libraries come"
  echo "Fetching: ${3##*/}" >&2
  rm -rf "$folder"
  mkdir -p "$folder"
  curl --fail --silent --show-error --location --retry 2 --output "$folder.tar" "${mirror%/}/pool/main/$3"
  [[ $(shasum -a 256 <"$folder.tar") == "$2 "* ]] || fail "${3##*/} is not the file that $sources pins; try another mirror"
  tar -xmf "$folder.tar" -C "$folder" --strip-components=1 --exclude=test --exclude=tests --exclude=doc
  rm "$folder.tar"
  echo "$2" >"$folder/pinned"
}

install_packages "${web_packages[@]}"
mkdir -p "$cache"
(grep -v '^#' $sources | while read -r folder _ sha256 path; do fetch_source "$folder" "$sha256" "$path"; done) &
fetching=$!
if ! has_own_emcc; then
  install_toolchain
  PATH=$cache/emscripten/bin:$PATH
fi
wait $fetching

# CMake cannot change its compiler in a tree that it has made.
[[ $(cat build-web/emcc.txt 2>/dev/null) == "$(command -v emcc)" ]] || rm -rf build-web
if [[ ! -f build-web/build.ninja ]]; then
  emcmake cmake -S . -B build-web -G Ninja --log-level=WARNING -DORTHOLAP_WEB_SOURCES="$cache/sources" >/dev/null
  command -v emcc >build-web/emcc.txt
fi
build build-web all

site=build-web/site
rm -rf $site
mkdir $site
cp build-web/bin/{ortholap.{js,wasm,data},licences.txt} $site
node web/assemble.mjs $site
echo "The site is in $site/" >&2
[[ ${1:-} == --build ]] || exec node web/serve.mjs $site "$port"
