#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geo/wpos.hpp"

namespace CLI {
class App;
}

namespace ortholap::cli {

// A program's or a subcommand's arguments, with --help, --version and the exit statuses that all our programs share.
// It is a thin face on CLI11, which then compiles once. A name is "--option", or a bare word for a positional.
// Each variable must live until run() returns.
class Command {
 public:
  Command(const std::string& program, const std::string& summary);

  // `work` runs when the subcommand is the one given, and returns the exit status.
  Command subcommand(const std::string& name, const std::string& summary, std::function<int()> work);

  // `take` gets the value as typed, and throws std::invalid_argument to refuse it. `shape` is as in "LAT,LNG".
  Command& option(const std::string& name, const std::string& shape, const std::string& help,
                  std::function<void(const std::string&)> take);
  Command& flag(const std::string& name, const std::string& help, bool& value);
  Command& text(const std::string& name, const std::string& shape, const std::string& help,
                std::optional<std::string>& value);
  Command& number(const std::string& name, const std::string& shape, const std::string& help, double min, double max,
                  std::optional<double>& value);
  Command& integer(const std::string& name, const std::string& shape, const std::string& help, int min, int max,
                   std::optional<int>& value);
  Command& place(const std::string& name, const std::string& help, std::optional<geo::Wpos>& value);
  // A positional that takes all the places given.
  Command& places(const std::string& name, const std::string& help, std::vector<geo::Wpos>& values);
  Command& required();  // the option added last
  Command& footer(const std::string& text);

  // Parses, then runs the chosen subcommand's work, or else `work`. Any exception becomes a line on standard error.
  int run(int argc, const char* const* argv, const std::function<int()>& work = {});

 private:
  struct Shared;
  Command(std::shared_ptr<Shared> shared, CLI::App* app);

  std::shared_ptr<Shared> shared_;
  CLI::App* app_;
};

}  // namespace ortholap::cli
