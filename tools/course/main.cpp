#include "calendar.hpp"
#include "cli/command.hpp"
#include "course/course_file.hpp"
#include "io/files.hpp"

int main(int argc, char** argv) {
  using namespace ortholap;
  cli::Command program("ortholap-course", "Makes, lists and checks courses.");
  std::optional<std::string> recipe;
  std::optional<std::string> data;
  std::optional<std::string> output;
  program
      .subcommand("calendar", "Make the shipped courses again",
                  [&] {
                    io::write_atomically(*output, course::courses_text(course_tool::make_calendar(*recipe, *data)));
                    return 0;
                  })
      .text("recipe", "FILE", "the recipe", recipe)
      .required()
      .text("--data", "DIR", "the tracings and tables", data)
      .required()
      .text("--output", "FILE", "where to write", output)
      .required();
  return program.run(argc, argv);
}
