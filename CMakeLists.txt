cmake_minimum_required(VERSION 3.25)
project(ortholap VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Top-down driving on real maps, at true scale")

option(ORTHOLAP_TESTS "Build the tests and benchmarks" ON)
option(ORTHOLAP_WERROR "Treat warnings as errors" OFF)
set(ORTHOLAP_SANITIZE "" CACHE STRING "Sanitizers for -fsanitize=, such as address,undefined or thread")
set(ORTHOLAP_SEPARATE "" CACHE STRING "Regular expression: sources to compile one by one, for quick edits")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/targets.cmake)

foreach(folder geo jobs io cli draw track sim cars solver logs course laps logbook learn season tiles land charts render view audio app)
  add_subdirectory(src/${folder})
endforeach()
foreach(tool calibrate course game lap prefetch)
  add_subdirectory(tools/${tool})
endforeach()
include(cmake/install.cmake)

if(ORTHOLAP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
