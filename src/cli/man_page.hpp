#pragma once

#include <string>

namespace CLI {
class App;
}

namespace ortholap::cli {

// The program's page for man(1), in roff, with all its subcommands and options.
std::string man_page(const CLI::App& program);

}  // namespace ortholap::cli
