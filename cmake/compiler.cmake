# Language level, warnings and floating-point rules, for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(MSVC)
  add_compile_options(/W3 /fp:precise /utf-8)
  add_compile_definitions(NOMINMAX)
  return()
endif()

# A fused multiply-add rounds once where two operations round twice, so it would change laps between machines.
add_compile_options(-ffp-contract=off -fno-math-errno)
# SDL defines this for its users, and a precompiled header must agree with them all.
add_compile_definitions(_REENTRANT)
# Definition structs give every field a default, and callers name only the fields that differ.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these inside std::string and std::optional on correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # This one mistakes a source in a merged unit for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()
if(ORTHOLAP_WERROR)
  add_compile_options(-Werror)
endif()
if(ORTHOLAP_SANITIZE)
  add_compile_options(-fsanitize=${ORTHOLAP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ORTHOLAP_SANITIZE})
endif()
if(ORTHOLAP_SANITIZE STREQUAL "address,undefined")
  # UBSan's checks of every pointer take a third of the time, and mostly repeat AddressSanitizer's. The fuzzer has them.
  add_compile_options(-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
endif()
