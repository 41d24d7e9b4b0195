#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ortholap::test {

std::filesystem::path source_dir();
std::filesystem::path program_path(const std::string& name);

// Other people's reference files, in ../shared/data beside the checkout. A test that needs them skips without.
std::optional<std::filesystem::path> reference_data_dir();

struct Outcome {
  int status = -1;  // the exit status, or 128 + the signal
  std::string out;
  std::string err;
};

// A running program. It is killed, if need be, when this goes.
class Process {
 public:
  Process(int pid, std::filesystem::path output_stem) : pid_(pid), output_stem_(std::move(output_stem)) {}
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  Outcome wait();

 private:
  int pid_;
  std::filesystem::path output_stem_;
};

// A temporary folder, and programs run in it with their own home and XDG folders and no display or proxy.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  const std::filesystem::path& dir() const { return dir_; }
  std::filesystem::path operator/(const std::string& name) const { return dir_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;

  // The first word is one of our programs, or any program on the PATH.
  Outcome run(const std::vector<std::string>& words) { return start(words).wait(); }
  Process start(const std::vector<std::string>& words);

  std::map<std::string, std::string> environment;

 private:
  std::filesystem::path dir_;
  int started_ = 0;
};

}  // namespace ortholap::test
