# Fails when a file under FOLDER includes a project header from outside the ALLOWED folders (comma-separated).
# With EXACT, also when it uses something whose result differs between machines, and that would leave no symbol for
# check_symbols.cmake to find: the standard library has it inline.

cmake_minimum_required(VERSION 3.25)
string(REPLACE "," ";" allowed "${ALLOWED}")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)

set(inexact_maths "std::(hypot|lerp|fma)[fl]?\\(")
set(impure_headers "#include <(SDL|random|chrono|thread|fstream|filesystem|unordered_)")

foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^/\"]*).*" "\\1" folder "${line}")
    if(NOT folder IN_LIST allowed)
      message(SEND_ERROR "${file}: ${line} breaks the layers; this folder may include only: ${ALLOWED}")
    endif()
  endforeach()
  # Highway includes its kernels once for each instruction set, and they need guards for that.
  file(STRINGS ${file} conditions REGEX "^[ \t]*#[ \t]*if")
  if(conditions AND NOT file MATCHES "_(simd\\.cpp|inl\\.hpp)$")
    message(SEND_ERROR "${file}: what differs between systems belongs in src/platform: ${conditions}")
  endif()
  if(NOT FOLDER MATCHES "/jobs$")
    file(STRINGS ${file} threads REGEX "std::(j?thread|async)[^a-z_]|pthread_create|SDL_CreateThread")
    if(threads)
      message(SEND_ERROR "${file}: only src/jobs starts threads; use a jobs::Group: ${threads}")
    endif()
  endif()
  if(EXACT)
    file(STRINGS ${file} inexact REGEX "${inexact_maths}|${impure_headers}")
    if(inexact)
      message(SEND_ERROR "${file}: differs between machines (see geo/exact_math.hpp): ${inexact}")
    endif()
  endif()
endforeach()
