#include "platform/system.hpp"

#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#ifdef __linux__
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <thread>

namespace ortholap::platform {

bool has_threads() { return true; }

int core_count() {
#ifdef __linux__
  // A container may be kept to a few of the machine's cores.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

// The lowest priority would starve the thread whenever another program is busy; this leaves it a quarter.
void give_way_to_the_frame() {
#ifdef __linux__
  constexpr int kNiceness = 5;
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()),
              getpriority(PRIO_PROCESS, static_cast<id_t>(getpid())) + kNiceness);
#endif
}

void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

std::filesystem::path program_dir() {
#if defined(_WIN32)
  const std::filesystem::path program = _pgmptr;
#elif defined(__APPLE__)
  std::array<char, 4096> buffer{};
  auto size = static_cast<std::uint32_t>(buffer.size());
  _NSGetExecutablePath(buffer.data(), &size);
  const std::filesystem::path program = buffer.data();
#else
  const std::filesystem::path program = "/proc/self/exe";
#endif
  std::error_code ignored;
  return std::filesystem::canonical(program, ignored).parent_path();
}

int tile_cache_mib(int wished_mib) { return wished_mib; }

bool sync_to_disk(std::FILE* stream) {
#ifdef _WIN32
  return _commit(_fileno(stream)) == 0;
#else
  return fsync(fileno(stream)) == 0;
#endif
}

int lock_file(const std::filesystem::path& file) {
  const int descriptor = open(file.string().c_str(), O_RDWR | O_CREAT, 0666);
  if (descriptor < 0) return descriptor;
    // A file system without locks fails here at once. Writes are atomic all the same, so we go on.
#ifdef _WIN32
  _locking(descriptor, _LK_LOCK, 1);
#else
  while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
#endif
  return descriptor;
}

void unlock_file(int handle) { close(handle); }

void survive_file_size_limit() {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

std::optional<double> read_double(std::string_view text) {
  double number = 0.0;
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
#else  // libc++ reads only whole numbers that way
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  const bool whole = stream >> number && stream.eof();
#endif
  return whole ? std::optional(number) : std::nullopt;
}

}  // namespace ortholap::platform
