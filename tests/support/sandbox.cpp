#include "support/sandbox.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "io/files.hpp"
#include "io/folders.hpp"

namespace ortholap::test {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMaxOutputBytes = 256 * io::kMebibyte;

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

fs::path source_dir() { return ORTHOLAP_SOURCE_DIR; }

fs::path program_path(const std::string& name) { return fs::path(ORTHOLAP_BIN_DIR) / name; }

std::optional<fs::path> reference_data_dir() {
  const fs::path dir = source_dir().parent_path() / "shared" / "data";
  return fs::is_directory(dir) ? std::optional(dir) : std::nullopt;
}

Process::~Process() {
  if (pid_ <= 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          io::read_file(output_stem_.string() + ".out", kMaxOutputBytes),
          io::read_file(output_stem_.string() + ".err", kMaxOutputBytes)};
}

Sandbox::Sandbox() {
  std::string pattern = (fs::temp_directory_path() / "ortholap-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder could be made");
  dir_ = pattern;
  environment = {{"HOME", dir_ / "home"},
                 {"XDG_CONFIG_HOME", dir_ / "config"},
                 {"XDG_DATA_HOME", dir_ / "data"},
                 {"XDG_CACHE_HOME", dir_ / "cache"},
                 {"SDL_AUDIODRIVER", "dummy"}};
  for (const char* name : {"PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
    if (const auto value = io::environment_variable(name)) environment[name] = *value;
  }
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(dir_, ignored);
}

fs::path Sandbox::write(const std::string& name, const std::string& bytes) const {
  io::write_atomically(dir_ / name, bytes, io::Durability::kill);
  return dir_ / name;
}

std::string Sandbox::read(const std::string& name) const { return io::read_file(dir_ / name, kMaxOutputBytes); }

Process Sandbox::start(const std::vector<std::string>& words) {
  // env(1) sets the variables, and searches the PATH that is among them.
  std::vector<std::string> command{"/usr/bin/env", "-i"};
  for (const auto& [name, value] : environment) command.push_back(std::string(name).append("=").append(value));
  command.push_back(fs::exists(program_path(words[0])) ? program_path(words[0]).string() : words[0]);
  command.insert(command.end(), words.begin() + 1, words.end());
  const std::vector<char*> arguments = pointers_to(command);

  const std::string stem = ".process-" + std::to_string(++started_);
  const fs::path out = write(stem + ".out", "");
  const fs::path err = write(stem + ".err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, dir_.c_str());
  pid_t pid = 0;
  const int error = posix_spawn(&pid, arguments[0], &actions, nullptr, arguments.data(), nullptr);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("no process could be started");
  return {pid, dir_ / stem};
}

}  // namespace ortholap::test
