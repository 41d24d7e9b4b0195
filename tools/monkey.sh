#!/usr/bin/env bash
# Gives the game random input on all its screens, under AddressSanitizer and UBSan, and stops at a crash or a hang.
# usage: tools/monkey.sh [SECONDS [SEED]]   by default an hour, from seed 1
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

configure_sanitized build-address address,undefined
build build-address ortholap-monkey
build-address/tests/bin/ortholap-monkey "${1:-3600}" "${2:-1}"
