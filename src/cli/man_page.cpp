#include "cli/man_page.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "io/folders.hpp"

namespace ortholap::cli {
namespace {

constexpr std::string_view kClosingSections = R"(.SH EXIT STATUS
0 when done, 1 when the work failed, and 2 for bad arguments or input.
.SH FILES
.TP
.I $XDG_CONFIG_HOME/ortholap
Settings, and your own imagery sources.
.TP
.I $XDG_DATA_HOME/ortholap
Your courses, records and replays.
.TP
.I $XDG_CACHE_HOME/ortholap/tiles
The tile cache.
.SH SEE ALSO
.BR ortholap (1),
.BR ortholap\-course (1),
.BR ortholap\-lap (1),
.BR ortholap\-prefetch (1),
and the manual in
.IR share/doc/ortholap .
)";

std::string roff_text(std::string_view text) {
  std::string roff = "\\&";  // so that a line never starts with a request
  for (const char c : text) roff += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\n' ? "\n.br\n\\&" : std::string(1, c);
  return roff;
}

std::string roff_options(const CLI::App& command) {
  std::string roff;
  for (const CLI::Option* option :
       command.get_options([](const CLI::Option* each) { return !each->get_group().empty(); })) {
    const std::string shape =
        option->get_positional() || option->get_expected_max() == 0 ? "" : option->get_type_name();
    roff += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff_text(option->get_name()), roff_text(shape),
                        roff_text(option->get_description()));
  }
  if (!command.get_footer().empty()) roff += fmt::format(".PP\n{}\n", roff_text(command.get_footer()));
  return roff;
}

}  // namespace

std::string man_page(const CLI::App& program) {
  const std::string name = roff_text(program.get_name());
  const std::vector<const CLI::App*> subcommands = program.get_subcommands({});
  std::string roff = fmt::format(
      ".TH {0} 1 \"\" \"Ortholap {1}\"\n.SH NAME\n{2} \\- {3}\n.SH SYNOPSIS\n.B {2}\n{4}[\\fIarguments\\fR] "
      "[\\fIoptions\\fR]\n.SH OPTIONS\n{5}",
      program.get_name(), io::program_version(), name, roff_text(program.get_description()),
      subcommands.empty() ? "" : "\\fIsubcommand\\fR ", roff_options(program));
  if (!subcommands.empty()) roff += ".SH SUBCOMMANDS\n";
  for (const CLI::App* subcommand : subcommands) {
    roff += fmt::format(".SS {}\n{}\n{}", subcommand->get_name(), roff_text(subcommand->get_description()),
                        roff_options(*subcommand));
  }
  return roff.append(kClosingSections);
}

}  // namespace ortholap::cli
