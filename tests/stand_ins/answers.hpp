#pragma once

#include <string>

namespace ortholap::stand_ins {

// From a JSON array of questions, each [name, arguments...], to an array of answers. Bytes are arrays of numbers, and
// a refusal is {"error": message}.
std::string answers(const std::string& questions);

}  // namespace ortholap::stand_ins
