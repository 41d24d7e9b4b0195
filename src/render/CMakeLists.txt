ortholap_library(render USES draw jobs geo io PUBLIC PkgConfig::Sdl glm::glm PRIVATE PkgConfig::Highway)

# The kernels need vectors of a known size, and nothing that AVX3_DL adds.
set(skipped_sets "HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
if(ORTHOLAP_SANITIZE)
  # Each instruction set takes half a minute to compile under the sanitizers, and all come from one source.
  string(APPEND skipped_sets "|HWY_SSSE3|HWY_SSE4")
endif()
file(GLOB kernels cpu/*_simd.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${skipped_sets})")
