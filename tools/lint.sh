#!/usr/bin/env bash
# Checks formatting, shell scripts and clang-tidy's rules.
# usage: tools/lint.sh [PATTERN]   with a pattern, clang-tidy reads only the units whose path matches it
set -euo pipefail
cd "$(dirname "$0")/.."

tracked() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

tracked '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources

# A build tree of its own, never compiled, in which every subfolder is one unit. From version 22 on, clang-tidy
# passes over the system's headers, which halves its time.
cmake -S . -B build-lint -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null
sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build-lint/compile_commands.json | sort -u | grep -E -- "${1:-.}" |
  xargs -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy-22 --quiet -p build-lint --config-file=.clang-tidy 2>&1 |
  { grep -v ' warnings\? generated\.$' || true; }
echo "lint: clean"
