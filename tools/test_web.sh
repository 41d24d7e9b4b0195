#!/usr/bin/env bash
# Lints the page, and plays the built site in Chromium. Run tools/web.sh --build first.
# usage: tools/test_web.sh [NODE'S OPTIONS]   such as --test-name-pattern=phone
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/build.sh

install_packages nodejs chromium
command -v npm >/dev/null || install_packages npm
[[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] || npm ci --prefix web --no-audit --no-fund
npm run --prefix web --silent lint

# The desktop's programs verify the browser's laps, and its libraries judge the browser's stand-ins.
install_packages "${play_packages[@]}" "${test_packages[@]}"
configure build -DORTHOLAP_TESTS=ON
build build programs stand-ins
node --test-reporter=spec "$@" web/tests/page.test.mjs
