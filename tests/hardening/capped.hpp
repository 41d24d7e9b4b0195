#pragma once

#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <vector>

#include "support/sandbox.hpp"

namespace ortholap::test {

inline std::string repeated(const std::string& part, std::size_t count) {
  std::string text;
  text.reserve(part.size() * count);
  while (count-- > 0) text += part;
  return text;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// A JSON list.
inline std::string list_of(const std::string& item, std::size_t count) {
  return "[" + repeated(item + ",", count - 1) + item + "]";
}

// The real programs, under a cap on memory and on processor time, which does not depend on the machine's load.
class Capped : public testing::Test {
 protected:
  static constexpr const char* kGame = "ortholap --headless --fast --size 160x120 --cache tiles --seconds 1 ";

  Outcome run(const std::string& line) {
#ifdef ORTHOLAP_SANITIZED
    const std::string caps = "ulimit -t 60";  // the sanitizers reserve terabytes of addresses
#else
    const std::string caps = "ulimit -t 10; ulimit -v 1000000";
#endif
    std::istringstream stream(line);
    std::string word;
    stream >> word;
    std::vector<std::string> words{"sh", "-c", caps + "; exec \"$0\" \"$@\"", program_path(word)};
    while (stream >> word) words.push_back(word);
    return sandbox.run(words);
  }
  Outcome play(const std::string& arguments) { return run(kGame + ("--tiles paint " + arguments)); }

  static void expect_refusal(const Outcome& outcome, const std::string& words) {
    EXPECT_EQ(outcome.status, 2) << words << ": " << outcome.err;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words));
  }
  // The file's name comes last on the line.
  void expect_refusal(const std::string& line, const std::string& bytes, const std::string& words) {
    expect_refusal(run(line + " " + sandbox.write("given", bytes).string()), words);
  }

  Sandbox sandbox;
};

}  // namespace ortholap::test
