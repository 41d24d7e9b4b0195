# The outside libraries for the browser, under the names that cmake/libraries.cmake gives the desktop's. They compile
# straight from the sources in sources.txt: their own configure steps take minutes under Emscripten.

set(ORTHOLAP_WEB_SOURCES "" CACHE PATH "Where tools/web.sh has unpacked the libraries")
if(NOT IS_DIRECTORY "${ORTHOLAP_WEB_SOURCES}")
  message(FATAL_ERROR "Build for the browser with tools/web.sh, which fetches the libraries")
endif()
set(from ${ORTHOLAP_WEB_SOURCES})
set(made ${PROJECT_BINARY_DIR}/libraries)
enable_language(C)

# Clang is called as emcc would call it. Starting emcc's Python takes longer than most of these files do.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config LLVM_ROOT
  OUTPUT_VARIABLE llvm_dir OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} --cflags -fwasm-exceptions -msimd128
  OUTPUT_VARIABLE emcc_flags OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(compile "${emcc_flags} -fvisibility=hidden <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
set(CMAKE_C_COMPILE_OBJECT "${llvm_dir}/clang ${compile}")
set(CMAKE_CXX_COMPILE_OBJECT "${llvm_dir}/clang++ ${compile}")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# The desktop's build checks the format strings, as this version of fmt cannot with a later Clang.
add_compile_definitions(FMT_CONSTEVAL=)
# The iterators of std::array and std::string_view are pointers on a desktop, and clang-tidy has the code say so.
file(CONFIGURE OUTPUT ${made}/plain_iterators.hpp CONTENT "#include <__config>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
")
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:--include=${made}/plain_iterators.hpp>)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

# web_library(name [IN folder] [SOURCES globs...] [EXCEPT regex] [INCLUDE folders...] [DEFINE ...] [USES ...])
function(web_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "IN;EXCEPT" "SOURCES;INCLUDE;DEFINE;USES")
  string(MAKE_C_IDENTIFIER web_${name} target)
  list(TRANSFORM arg_SOURCES PREPEND ${from}/${arg_IN}/ REGEX "^[^/]")
  list(TRANSFORM arg_INCLUDE PREPEND ${from}/${arg_IN}/ REGEX "^[^/]")
  if(arg_SOURCES)
    file(GLOB sources ${arg_SOURCES})
    if(arg_EXCEPT)
      list(FILTER sources EXCLUDE REGEX "(${arg_EXCEPT})[^/]*$")
    endif()
    add_library(${target} STATIC ${sources})
    target_compile_options(${target} PRIVATE -w)
    target_compile_definitions(${target} PRIVATE ${arg_DEFINE})
    target_include_directories(${target} SYSTEM PUBLIC ${arg_INCLUDE})
    target_link_libraries(${target} PRIVATE ${arg_USES})
  else()
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE ${arg_INCLUDE})
  endif()
  add_library(${name} ALIAS ${target})
endfunction()

# A header of plain switches, in place of one that a library's configure step would write.
function(web_switches file)
  list(TRANSFORM ARGN REPLACE "^([^ ]+)$" "\\1 1")
  list(JOIN ARGN "\n#define " lines)
  file(CONFIGURE OUTPUT ${made}/${file} CONTENT "#define ${lines}\n" @ONLY)
endfunction()

# The browser itself does their work: see the folders beside this one.
foreach(name Threads::Threads CURL::libcurl SQLite::SQLite3 PkgConfig::Icu PkgConfig::Pango PkgConfig::Proj)
  web_library(${name})
endforeach()

web_library(CLI11::CLI11 IN cli11 INCLUDE include)
web_library(Eigen3::Eigen IN eigen3 INCLUDE .)
web_library(glm::glm IN glm INCLUDE .)
web_library(nlohmann_json::nlohmann_json IN nlohmann-json3 INCLUDE include)
set(Protozero_INCLUDE_DIR ${from}/protozero/include)

web_library(fmt::fmt IN fmtlib SOURCES src/format.cc INCLUDE include)
web_library(pugixml::pugixml IN pugixml SOURCES src/pugixml.cpp INCLUDE src DEFINE PUGIXML_NO_XPATH)
web_library(PkgConfig::Clipper IN libpolyclipping SOURCES cpp/clipper.cpp INCLUDE cpp)
web_library(PkgConfig::Highway IN highway INCLUDE .)
web_library(ZLIB::ZLIB IN zlib SOURCES *.c EXCEPT /gz INCLUDE .)

file(CONFIGURE OUTPUT ${made}/stb.c CONTENT "#include <stb_image.h>\n#include <stb_image_write.h>\n")
web_library(stb_image IN libstb SOURCES ${made}/stb.c INCLUDE . DEFINE STB_IMAGE_IMPLEMENTATION STBI_ONLY_JPEG
  STBI_ONLY_PNG STBI_NO_STDIO STBI_NO_LINEAR STB_IMAGE_WRITE_IMPLEMENTATION STBI_WRITE_NO_STDIO)

web_library(PkgConfig::Webp IN libwebp SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c INCLUDE . src
  EXCEPT "_(mips|msa|neon|sse)|enc|/cost|/ssim|bit_writer")

web_switches(pixman/config.h "PACKAGE \"pixman\"" PIXMAN_NO_TLS HAVE_BUILTIN_CLZ "SIZEOF_LONG 4")
block()
  set(PIXMAN_VERSION_MAJOR 0)
  set(PIXMAN_VERSION_MINOR 42)
  set(PIXMAN_VERSION_MICRO 2)
  configure_file(${from}/pixman/pixman/pixman-version.h.in ${made}/pixman/pixman-version.h @ONLY)
endblock()
# Its SSE2 code, which Emscripten's headers turn into WebAssembly's SIMD, is chosen without asking the processor.
file(CONFIGURE OUTPUT ${made}/pixman/choice.c CONTENT "#include <config.h>
#include <pixman-private.h>
pixman_implementation_t* _pixman_x86_get_implementations(pixman_implementation_t* plain) {
  return _pixman_implementation_create_sse2(plain);
}
")
web_library(pixman IN pixman SOURCES pixman/*.c ${made}/pixman/choice.c INCLUDE ${made}/pixman pixman
  DEFINE HAVE_CONFIG_H USE_SSE2 __SSE__ __SSE2__ EXCEPT "-(arm-|mips-|mmx|ssse3|vmx|x86|region\\.)")

# PNG comes from draw/png.cpp. Only the desktop's tools write PDF, so that is declared and not built.
web_switches(cairo/config.h CAIRO_NO_MUTEX HAVE_STDINT_H HAVE_UINT64_T HAVE_C11_ATOMIC_PRIMITIVES HAVE_STRNDUP
  HAVE_CLOCK_GETTIME HAVE_CTIME_R HAVE_GMTIME_R HAVE_LOCALTIME_R HAVE_ROUND HAS_PIXMAN_GLYPHS
  "SIZEOF_VOID_P 4" "SIZEOF_INT 4" "SIZEOF_LONG 4" "SIZEOF_LONG_LONG 8" "SIZEOF_SIZE_T 4" "WARN_UNUSED_RESULT  ")
web_switches(cairo/cairo-features.h CAIRO_FEATURES_H CAIRO_HAS_IMAGE_SURFACE CAIRO_HAS_USER_FONT CAIRO_HAS_RECORDING_SURFACE
  CAIRO_HAS_OBSERVER_SURFACE CAIRO_HAS_MIME_SURFACE)
web_library(PkgConfig::Cairo IN cairo SOURCES src/cairo*.c INCLUDE ${made}/cairo src USES pixman
  DEFINE CAIRO_COMPILATION _GNU_SOURCE
  EXCEPT "-(colr|ft|pdf|png|ps|quartz|script|svg|tee|xcb|xlib|cff|truetype|type1|type3|tag|deflate|lzw|base)[-.0-9]|subsets|image-mask")
target_compile_definitions(web_PkgConfig__Cairo INTERFACE CAIRO_HAS_PNG_FUNCTIONS=1 CAIRO_HAS_PDF_SURFACE=1)

# The window, keys, the mouse, fingers and pads. WebGL and sound go straight to the browser.
set(sdl_folders . atomic cpuinfo events file haptic haptic/dummy joystick joystick/emscripten sensor
  sensor/dummy stdlib thread timer timer/unix video video/emscripten video/yuv2rgb render)
list(TRANSFORM sdl_folders REPLACE "(.+)" "src/\\1/*.c")
web_library(PkgConfig::Sdl IN libsdl2 INCLUDE include EXCEPT "mslibc|vulkan|d3dmath|blit_auto"
  SOURCES ${sdl_folders} src/thread/generic/*.c DEFINE _GNU_SOURCE)
file(CONFIGURE OUTPUT ${made}/sdl_switches.h CONTENT "#include <SDL_config.h>
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_RENDER_OGL_ES2
#define SDL_AUDIO_DISABLED 1
#define SDL_RENDER_DISABLED 1
#define SDL_LEAN_AND_MEAN 1
")
target_compile_options(web_PkgConfig__Sdl PRIVATE -O1 -fno-strict-aliasing -fwrapv -include ${made}/sdl_switches.h)

block()
  foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T __INT${bits}_TYPE__)
    set(ZIP_UINT${bits}_T __UINT${bits}_TYPE__)
  endforeach()
  configure_file(${from}/libzip/cmake-zipconf.h.in ${made}/zip/zipconf.h)
  # Its table of errors is kept in the comments of zip.h, as in "/* N Not a zip archive */".
  file(STRINGS ${from}/libzip/lib/zip.h errors REGEX "^#define ZIP_ER_")
  list(TRANSFORM errors REPLACE ".*/\\* . (.*) \\*/" "\"\\1\"" OUTPUT_VARIABLE words)
  list(TRANSFORM errors REPLACE ".*/\\* (.) .*" "\\1" OUTPUT_VARIABLE kinds)
  list(LENGTH errors count)
  list(JOIN words ", " words)
  list(JOIN kinds ", " kinds)
  file(CONFIGURE OUTPUT ${made}/zip/errors.c @ONLY CONTENT "enum { N, S, Z };
const char* const _zip_err_str[] = {@words@};
const int _zip_err_type[] = {@kinds@};
const int _zip_nerr_str = @count@;
")
endblock()
web_switches(zip/config.h HAVE_FILENO HAVE_FSEEKO HAVE_FTELLO HAVE_LOCALTIME_R HAVE_MKSTEMP HAVE_SNPRINTF
  HAVE_STRCASECMP HAVE_STRDUP HAVE_STRTOLL HAVE_STRTOULL HAVE_STDBOOL_H HAVE_STRINGS_H HAVE_UNISTD_H
  "SIZEOF_OFF_T 8" "SIZEOF_SIZE_T 4")
web_library(PkgConfig::Zip IN libzip SOURCES lib/*.c ${made}/zip/errors.c INCLUDE ${made}/zip lib USES ZLIB::ZLIB
  EXCEPT "bzip2|_xz|crypto|win32|uwp|winzip")
target_compile_options(web_PkgConfig__Zip PRIVATE -O1)
