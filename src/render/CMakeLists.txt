ortholap_library(render USES draw jobs geo io PUBLIC PkgConfig::Sdl glm::glm PRIVATE PkgConfig::Highway)
if(ORTHOLAP_SANITIZE)
  # Each instruction set takes half a minute to compile under the sanitizers, and all come from one source.
  file(GLOB kernels cpu/*_simd.cpp)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4)")
endif()
