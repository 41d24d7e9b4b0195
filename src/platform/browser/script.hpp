#pragma once

#include <emscripten/val.h>

#include <string_view>
#include <utility>

namespace ortholap::platform {

// Calls a function of the scripts in js/, which module.js lists.
template <typename Result = emscripten::val, typename... Arguments>
Result call_script(const char* function, Arguments&&... arguments) {
  static const emscripten::val scripts = emscripten::val::module_property("scripts");
  return scripts.call<Result>(function, std::forward<Arguments>(arguments)...);
}

// A Uint8Array on our own memory, which holds until the next allocation.
inline emscripten::val byte_view(std::string_view bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data())));
}

}  // namespace ortholap::platform
