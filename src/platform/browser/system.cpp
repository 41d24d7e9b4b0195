#include "platform/system.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

namespace ortholap::platform {

bool has_threads() { return false; }
int core_count() { return 1; }
void give_way_to_the_frame() {}
void ask_for_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

std::filesystem::path program_dir() { return "/game/bin"; }

int tile_cache_mib(int wished_mib) {
  constexpr int kMostMib = 64;
  return std::min(wished_mib, kMostMib);
}

// The files are this page's own, in memory. Its script copies them to the browser's storage.
bool sync_to_disk(std::FILE* /*stream*/) { return true; }
int lock_file(const std::filesystem::path& /*file*/) { return 0; }
void unlock_file(int /*handle*/) {}
void survive_file_size_limit() {}

std::optional<double> read_double(std::string_view text) {
  // strtod would also take a sign of plus, space and hexadecimal.
  if (text.empty() || text.front() == '+' || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
    return std::nullopt;
  const std::string whole(text);
  char* end = nullptr;
  const double number = std::strtod(whole.c_str(), &end);
  const bool vanished = number == 0.0 && text.find_first_of("123456789") < text.find_first_of("eE");
  return *end == '\0' && !vanished ? std::optional(number) : std::nullopt;
}

}  // namespace ortholap::platform
