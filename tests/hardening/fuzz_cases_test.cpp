#include <gtest/gtest.h>

#include "fuzz/targets/target.hpp"
#include "io/files.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {
namespace {

// A seed that is refused would leave the fuzzer outside the code that it is meant for.
TEST(Fuzzing, EverySeedIsAccepted) {
  for (const fuzz::Target& target : fuzz::targets()) {
    for (const std::string& seed : target.seeds()) EXPECT_NO_THROW(target.run(seed)) << target.name << ": " << seed;
  }
}

TEST(Fuzzing, EveryInputThatOnceFoundAFaultIsHandled) {
  std::ptrdiff_t folders = 0;
  const std::filesystem::path cases = source_dir() / "tests/fuzz/cases";
  for (const fuzz::Target& target : fuzz::targets()) {
    if (!std::filesystem::exists(cases / target.name)) continue;
    ++folders;
    for (const auto& file : std::filesystem::directory_iterator(cases / target.name)) {
      const std::string bytes = io::read_file(file, io::kMebibyte);
      EXPECT_NO_THROW(fuzz::accepted([&] { target.run(bytes); })) << file;
    }
  }
  EXPECT_EQ(folders, std::distance(std::filesystem::directory_iterator(cases), {})) << "a folder names no target";
}

}  // namespace
}  // namespace ortholap::test
