#pragma once

#include <stdexcept>

// A message is one line that names the file, the place in it, the cause and the remedy.
namespace ortholap::io {

// Bad arguments or input: exit status 2, as for any std::invalid_argument.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// The work failed: exit status 1, as for any other exception.
class WorkError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ortholap::io
