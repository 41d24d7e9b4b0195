#include "cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <utility>

#include "cli/man_page.hpp"
#include "cli/values.hpp"
#include "io/error.hpp"
#include "io/folders.hpp"
#include "platform/system.hpp"

namespace ortholap::cli {

struct Command::Shared {
  CLI::App program;
  std::vector<std::pair<CLI::App*, std::function<int()>>> subcommands;
  CLI::Option* last_option = nullptr;
};

namespace {

constexpr int kWorkFailed = 1;
constexpr int kBadInput = 2;

int complain(const std::string& program, std::string_view message, int status) {
  std::fflush(stdout);
  fmt::print(stderr, "{}: {}\n", program, message);
  return status;
}

}  // namespace

Command::Command(const std::string& program, const std::string& summary)
    : shared_(std::make_shared<Shared>()), app_(&shared_->program) {
  app_->name(program)->description(summary);
  app_->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app_->get_formatter()->column_width(28);
  app_->set_version_flag("--version", fmt::format("{} {}", program, io::program_version()));
  const auto ask_for_man_page = [app = app_] { throw CLI::CallForVersion(man_page(*app), 0); };
  app_->add_flag_callback("--man-page", ask_for_man_page)->group("");  // for the build, so not in the help
}

Command::Command(std::shared_ptr<Shared> shared, CLI::App* app) : shared_(std::move(shared)), app_(app) {}

Command Command::subcommand(const std::string& name, const std::string& summary, std::function<int()> work) {
  CLI::App* child = app_->require_subcommand(0, 1)->add_subcommand(name, summary);
  child->set_version_flag("--version", shared_->program.version());
  shared_->subcommands.emplace_back(child, std::move(work));
  return {shared_, child};
}

Command& Command::option(const std::string& name, const std::string& shape, const std::string& help,
                         std::function<void(const std::string&)> take) {
  const auto take_or_explain = [name, take = std::move(take)](const CLI::results_t& values) {
    try {
      take(values.back());
    } catch (const std::invalid_argument& error) {
      throw io::InputError(fmt::format("{}: {}", name, error.what()));
    }
    return true;
  };
  shared_->last_option = app_->add_option(name, CLI::callback_t(take_or_explain), help)->type_name(shape);
  if (shared_->last_option->get_positional()) shared_->last_option->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  return *this;
}

Command& Command::flag(const std::string& name, const std::string& help, bool& value) {
  shared_->last_option = app_->add_flag_callback(
      name, [&value] { value = true; }, help);
  return *this;
}

Command& Command::text(const std::string& name, const std::string& shape, const std::string& help,
                       std::optional<std::string>& value) {
  return option(name, shape, help, [&value, shape](const std::string& typed) {
    if (typed.empty()) throw io::InputError(fmt::format("the value is empty; give {}", shape.empty() ? "one" : shape));
    value = typed;
  });
}

Command& Command::number(const std::string& name, const std::string& shape, const std::string& help, double min,
                         double max, std::optional<double>& value) {
  return option(name, shape, help,
                [&value, min, max](const std::string& typed) { value = parse_number(typed, min, max); });
}

Command& Command::integer(const std::string& name, const std::string& shape, const std::string& help, int min, int max,
                          std::optional<int>& value) {
  return option(name, shape, help, [&value, min, max](const std::string& typed) {
    value = static_cast<int>(parse_integer(typed, min, max));
  });
}

Command& Command::place(const std::string& name, const std::string& help, std::optional<geo::Wpos>& value) {
  return option(name, "LAT,LNG", help, [&value](const std::string& typed) { value = parse_place(typed); });
}

Command& Command::places(const std::string& name, const std::string& help, std::vector<geo::Wpos>& values) {
  const auto take = [&values](const CLI::results_t& typed) {
    for (const std::string& each : typed) values.push_back(parse_place(each));
    return true;
  };
  shared_->last_option = app_->add_option(name, CLI::callback_t(take), help)
                             ->type_name("LAT,LNG")
                             ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
                             ->expected(1, -1)
                             ->allow_extra_args();
  return *this;
}

Command& Command::required() {
  shared_->last_option->required();
  return *this;
}

Command& Command::footer(const std::string& text) {
  app_->footer(text);
  return *this;
}

int Command::run(int argc, const char* const* argv, const std::function<int()>& work) {
  platform::survive_file_size_limit();
  const std::string program = app_->get_name();
  try {
    app_->parse(argc, argv);
    const std::function<int()>* chosen = &work;
    std::vector<std::string> names;
    for (const auto& [subcommand, its_work] : shared_->subcommands) {
      names.push_back(subcommand->get_name());
      if (subcommand->parsed()) chosen = &its_work;
    }
    if (!*chosen) throw io::InputError(fmt::format("name a subcommand: {}", fmt::join(names, ", ")));
    const int status = (*chosen)();
    if (std::fflush(stdout) != 0) throw io::WorkError("the output could not be written; check the free space");
    return status;
  } catch (const CLI::Success& request) {
    return app_->exit(request);
  } catch (const CLI::ParseError& error) {
    return complain(program, fmt::format("{}; see {} --help", error.what(), program), kBadInput);
  } catch (const std::invalid_argument& error) {
    return complain(program, error.what(), kBadInput);
  } catch (const std::bad_alloc&) {
    return complain(program, "out of memory; close other programs, or use a smaller input", kWorkFailed);
  } catch (const std::exception& error) {
    return complain(program, error.what(), kWorkFailed);
  }
}

}  // namespace ortholap::cli
