# Fails when a file under FOLDER includes a project header from outside the ALLOWED folders (comma-separated).
# With EXACT, also when it uses something whose result differs between machines.

cmake_minimum_required(VERSION 3.25)
string(REPLACE "," ";" allowed "${ALLOWED}")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)

set(inexact_maths "std::(a?sinh?|a?cosh?|a?tanh?|atan2|exp2?|expm1|log(2|10|1p)?|pow|cbrt|hypot|erf|fma|lerp)[fl]?\\(")
set(impure_headers "#include <(SDL|random|chrono|thread|fstream|filesystem|unordered_)")

foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^/\"]*).*" "\\1" folder "${line}")
    if(NOT folder IN_LIST allowed)
      message(SEND_ERROR "${file}: ${line} breaks the layers; this folder may include only: ${ALLOWED}")
    endif()
  endforeach()
  if(EXACT)
    file(STRINGS ${file} inexact REGEX "${inexact_maths}|${impure_headers}")
    if(inexact)
      message(SEND_ERROR "${file}: differs between machines (see geo/exact_math.hpp): ${inexact}")
    endif()
  endif()
endforeach()
