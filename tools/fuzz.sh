#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under AddressSanitizer and UBSan, and stops at the first fault.
# usage: tools/fuzz.sh [SECONDS [TARGET...]]   by default 120 seconds for each of all the targets
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

seconds=${1:-120}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  sed -n '2,3s/^# //p' "$0" >&2
  exit 2
fi

install_packages "${play_packages[@]}" "${test_packages[@]}" "${ci_packages[@]}"
# Tracing comparisons would take over half of the time; the fuzzer still learns words from memcmp.
configure build-fuzz -DCMAKE_CXX_COMPILER=clang++ -DORTHOLAP_SANITIZE=address,undefined,fuzzer-no-link \
  "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -gline-tables-only -fno-sanitize-coverage=trace-cmp"
build build-fuzz ortholap-fuzz

fuzzer=build-fuzz/tests/bin/ortholap-fuzz
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <($fuzzer)

# The timeout allows for a course of 100 km, which takes half a minute under the sanitizers.
for target in "${targets[@]}"; do
  corpus=build-fuzz/corpus/$target
  mkdir -p "$corpus"
  if ! $fuzzer --target="$target" --seeds="$corpus" -max_total_time="$seconds" -max_len=8192 -timeout=60 \
    -rss_limit_mb=1500 -malloc_limit_mb=256 -artifact_prefix="build-fuzz/$target-" "$corpus" 2>"$corpus.log"; then
    tail -n 60 "$corpus.log" >&2
    echo "fuzz: $target failed; mend it, and keep the input in tests/fuzz/cases/$target/" >&2
    exit 1
  fi
  echo "$target: $(tail -n 1 "$corpus.log")"
done
