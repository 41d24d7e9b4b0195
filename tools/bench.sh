#!/usr/bin/env bash
# Builds and runs the benchmarks behind docs/performance.md. Run it on an idle machine; all of it takes half an hour.
# usage: tools/bench.sh [--photos FOLDER] [PART...]
#   FOLDER holds real photo tiles to serve on loopback. Without it they are noise, and prefetch is left out.
#   PART is ground, frames, map, world, render, memory, scene, race, tyres, car, course, streets, editor, laps, link, learn, logs or prefetch. The default is all.
set -euo pipefail

photos=
if [[ ${1:-} == --photos ]]; then
  photos=$(cd "${2:?--photos needs a folder}" && pwd)
  shift 2
fi
cd "$(dirname "$0")/.."
source tools/build.sh

parts=("$@")
((${#parts[@]} > 0)) || parts=(ground frames map world render memory scene race tyres car course streets editor laps link learn logs ${photos:+prefetch})
targets=()
for part in "${parts[@]}"; do
  program=${part/#memory/frames}
  program=${program/#world/frames}
  if [[ ! -d tests/bench_$program ]]; then
    echo "bench.sh: there is no benchmark named '$part'; the top of tools/bench.sh lists them" >&2
    exit 2
  fi
  targets+=("ortholap-bench-$program")
  [[ $part != map ]] || targets+=(ortholap-bench-frames)
done

install_packages "${play_packages[@]}" "${test_packages[@]}" "${bench_packages[@]}"
configure build -DORTHOLAP_TESTS=ON
build build "${targets[@]}"

bench() { "build/tests/bin/ortholap-bench-$1" "${@:2}"; }
frames() { bench frames "$@" ${photos:+--photos "$photos"}; }

for part in "${parts[@]}"; do
  echo "== $part"
  case $part in
    frames)
      for run in start race paint split stream; do frames $run; done
      frames idle
      ;;
    map)
      bench map
      [[ ! -d ../shared/data ]] || { frames map && frames city --seconds 60; }
      ;;
    world) [[ ! -d ../shared/data ]] || frames world ;;
    render)
      map=../shared/data/map/monaco-openmaptiles-2025.mbtiles
      [[ -f $map ]] || map=
      bench render monaco "$map"
      ;;
    memory) frames memory ;;
    tyres) for run in laps stops plans field lanes; do bench tyres $run; done ;;
    streets) [[ ! -d ../shared/data ]] || { bench streets && bench streets routes; } ;;
    race) bench race speed && bench race speed --wear --weather changing ;;
    prefetch) bench prefetch "${photos:?prefetch needs --photos FOLDER}" ;;
    *) bench "$part" ;;
  esac
done
