# The game as an ES module, with its data and the licences: ortholap.js, .wasm and .data, and licences.txt.

set(browser ${PROJECT_SOURCE_DIR}/src/platform/browser)
file(GLOB scripts CONFIGURE_DEPENDS ${browser}/js/*.js)
file(GLOB data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.json)
set(fonts RobotoTTF/Roboto-Regular.ttf RobotoTTF/Roboto-Bold.ttf RobotoCondensedTTF/RobotoCondensed-BoldItalic.ttf)
list(TRANSFORM fonts PREPEND ${from}/fonts-roboto/out/)

# The link is at -O1. Above that Binaryen optimises the whole program again, which takes minutes.
set(link -O1 -Wno-version-check -fwasm-exceptions -msimd128 -lembind --no-entry --pre-js=${browser}/module.js
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8
  -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_LINEAR_STEP=16MB -sSTACK_SIZE=8MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
list(TRANSFORM scripts PREPEND --extern-pre-js= OUTPUT_VARIABLE script_options)
foreach(file IN LISTS data fonts)
  cmake_path(GET file FILENAME name)
  if(file IN_LIST fonts)
    list(APPEND link --preload-file=${file}@/game/fonts/${name})
  else()
    list(APPEND link --preload-file=${file}@/game/${CMAKE_INSTALL_DATADIR}/ortholap/${name})
  endif()
endforeach()

function(web_program name)
  add_executable(${name} ${ARGN})
  target_link_options(${name} PRIVATE ${link} ${script_options})
  set_target_properties(${name} PROPERTIES LINK_DEPENDS "${scripts};${data};${browser}/module.js")
endfunction()

web_program(ortholap ${PROJECT_SOURCE_DIR}/tools/game/main.cpp)
target_link_libraries(ortholap PRIVATE app)

target_link_libraries(draw PRIVATE stb_image)
add_subdirectory(tests/stand_ins)

set(notice "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/licences.txt")
string(REPEAT "=" 80 rule)
function(add_licence title file)
  file(READ ${file} text)
  file(APPEND ${notice} "\n${rule}\n${title}\n${rule}\n\n${text}")
endfunction()

file(WRITE ${notice} "The licences of Ortholap, and of the libraries and fonts that this site contains.
The libraries are unchanged. The source of each is the Debian source package of the name given here.\n")
add_licence(Ortholap ${PROJECT_SOURCE_DIR}/LICENSE)
file(STRINGS ${browser}/cmake/sources.txt libraries REGEX "^[^#]")
foreach(line IN LISTS libraries)
  string(REGEX MATCH "^([^ ]+) ([^ ]+) .*/(.*)\\.orig" matched "${line}")
  string(REPLACE "," ";" files ${CMAKE_MATCH_2})
  foreach(file IN LISTS files)
    add_licence("${CMAKE_MATCH_3}: ${file}" ${from}/${CMAKE_MATCH_1}/${file})
  endforeach()
endforeach()
foreach(file LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT)
  add_licence("Emscripten ${EMSCRIPTEN_VERSION}, with musl and LLVM's runtime: ${file}" ${EMSCRIPTEN_ROOT_PATH}/${file})
endforeach()
