# The sources at the top of desktop/ or browser/. Those in their subfolders belong to the libraries of the same names.
file(GLOB sources CONFIGURE_DEPENDS ${platform}/*.cpp)
add_library(platform STATIC ${sources})
set_target_properties(platform PROPERTIES OUTPUT_NAME ortholap_platform UNITY_BUILD ON)
target_include_directories(platform PUBLIC ${PROJECT_SOURCE_DIR}/src)
