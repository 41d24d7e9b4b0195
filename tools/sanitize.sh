#!/usr/bin/env bash
# Runs the tests under sanitizers, in a build folder of their own.
# usage: tools/sanitize.sh address   all tests under AddressSanitizer and UBSan, a headless race among them
#        tools/sanitize.sh thread    the tests of tiles and of every user of threads under ThreadSanitizer
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

case ${1:-} in
  address) sanitizers=address,undefined targets=(all) tests=. ;;
  thread) sanitizers=thread targets=(tiles_tests threads_tests) tests='^(tiles|threads)\.' ;;
  *) echo "usage: tools/sanitize.sh address|thread" >&2 && exit 2 ;;
esac

configure_sanitized "build-$1" "$sanitizers"
build "build-$1" "${targets[@]}"
run_tests "build-$1" -R "$tests"
