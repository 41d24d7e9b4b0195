#include <emscripten/bind.h>

#include "answers.hpp"

EMSCRIPTEN_BINDINGS(stand_ins) { emscripten::function("answers", &ortholap::stand_ins::answers); }
