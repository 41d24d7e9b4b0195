// ortholap-fuzz --target=NAME [--seeds=DIR] [libFuzzer's arguments]. With no target it lists them.
// libFuzzer leaves alone the options that start with two dashes.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "fuzz/targets/target.hpp"
#include "io/files.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using namespace ortholap;

const fuzz::Target* chosen = nullptr;

std::string option_value(const std::vector<std::string_view>& arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return std::string(argument.substr(prefix.size()));
  }
  return {};
}

// Changed bytes mostly break the syntax. A changed number keeps it, and so reaches the geometry behind the parser.
void change_a_number(std::string& text, std::minstd_rand& random) {
  constexpr std::array<std::string_view, 16> kEdges{
      "0",     "-1",    "1",      "1e-9", "1e-320", "1e9",        "1e308",      "-1e308",
      "85.05", "180.0", "-180.0", "nan",  "100000", "2147483647", "4294967296", "9223372036854775807"};
  constexpr std::string_view kInNumber = "-.0123456789";
  const std::size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
  if (digit == std::string::npos) return;
  const std::size_t start = text.find_last_not_of(kInNumber, digit) + 1;
  const std::size_t size = text.find_first_not_of(kInNumber, digit) - start;
  if (random() % 4 == 0) {
    text.replace(start, size, kEdges.at(random() % kEdges.size()));
  } else {
    text[digit] = static_cast<char>('0' + random() % 10);
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::vector<std::string_view> arguments(*argv, *argv + *argc);
  const std::string name = option_value(arguments, "--target=");
  for (const fuzz::Target& target : fuzz::targets()) {
    if (name.empty()) fmt::print("{}\n", target.name);
    if (target.name == name) chosen = &target;
  }
  if (name.empty()) std::exit(0);
  if (chosen == nullptr) {
    fmt::print(stderr, "there is no target {}; run with none for the list\n", name);
    std::exit(2);
  }
  if (const std::filesystem::path dir = option_value(arguments, "--seeds="); !dir.empty()) {
    int number = 0;
    for (const std::string& seed : chosen->seeds())
      io::write_atomically(dir / fmt::format("seed-{}", ++number), seed, io::Durability::kill);
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2 == 0) return LLVMFuzzerMutate(data, size, max_size);
  std::string text(data, data + size);
  change_a_number(text, random);
  return text.copy(reinterpret_cast<char*>(data), max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::accepted([&] { chosen->run(std::string(data, data + size)); });
  return 0;
}
