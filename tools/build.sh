# shellcheck shell=bash
# How the other scripts build. They source this file, and call it from the top of the checkout.

# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

cores=$(getconf _NPROCESSORS_ONLN)

# configure DIR [CMAKE OPTION...]
configure() {
  local dir=$1 first_time=()
  shift
  if [[ ! -f $dir/CMakeCache.txt ]]; then
    first_time=(-DCMAKE_BUILD_TYPE=Release)
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
  fi
  cmake -S . -B "$dir" --log-level=WARNING ${first_time[@]+"${first_time[@]}"} "$@" >/dev/null
}

# configure_sanitized DIR SANITIZERS. It also tells the programs that follow which reports are other libraries'.
configure_sanitized() {
  install_packages "${play_packages[@]}" "${test_packages[@]}" "${ci_packages[@]}"
  configure "$1" -DCMAKE_CXX_COMPILER=clang++ -DORTHOLAP_SANITIZE="$2" -DCMAKE_CXX_FLAGS_RELEASE=-O1 -DORTHOLAP_WERROR=ON
  export LSAN_OPTIONS="suppressions=$PWD/tests/leaks.supp:print_suppressions=0"
  export TSAN_OPTIONS="suppressions=$PWD/tests/races.supp"
}

# build DIR [TARGET...]. It writes to standard error, so that standard output is the program's alone.
build() {
  cmake --build "$1" --parallel "$cores" --target "${@:2}" >&2
}

# The game and its tools alone, which need none of the tests' packages.
build_programs() {
  install_packages "${play_packages[@]}"
  [[ -f build/build.ninja || -f build/Makefile ]] || configure build -DORTHOLAP_TESTS=OFF
  build build programs
}

# run_tests DIR [CTEST OPTION...]. It leaves the results in DIR/results.xml.
run_tests() {
  ctest --test-dir "$1" --parallel "$cores" --output-on-failure --no-tests=error --output-junit results.xml "${@:2}"
}
