#include "fuzz/targets/sealing.hpp"

#include <zlib.h>

#include <algorithm>

#include "fuzz/targets/target.hpp"

namespace ortholap::fuzz {
namespace {

constexpr std::size_t kHeadBytes = 24;

Bytef* zlib_bytes(std::string& bytes) { return reinterpret_cast<Bytef*>(bytes.data()); }

std::string word(std::size_t number) {
  std::string bytes;
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

std::string varint(std::size_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
  return bytes + static_cast<char>(number);
}

}  // namespace

std::string laid_open(const std::string& package) {
  std::string packed = package.substr(kHeadBytes);
  std::string contents(io::kMebibyte, '\0');
  uLongf size = contents.size();
  require(uncompress(zlib_bytes(contents), &size, zlib_bytes(packed), packed.size()) == Z_OK, "a seed unpacks");
  contents.resize(size);
  const bool is_replay = laps::is_package(package, laps::kReplayPackage);
  const std::string json =
      laps::PackageReader(package, is_replay ? laps::kReplayPackage : laps::kRecordPackage, "seed").json_text();
  return json + '\0' + contents.substr(varint(json.size()).size() + json.size());
}

std::string sealed(const std::string& open, const laps::PackageKind& kind) {
  const std::size_t json_size = std::min(open.find('\0'), open.size());
  std::string contents = varint(json_size) + std::string(open).erase(json_size, 1);
  uLongf size = compressBound(contents.size());
  std::string packed(size, '\0');
  require(compress2(zlib_bytes(packed), &size, zlib_bytes(contents), contents.size(), Z_BEST_SPEED) == Z_OK,
          "it packs");
  std::string bytes = "ORTHOLAP" + std::string(kind.tag) + word(kind.version) + word(size) + word(contents.size()) +
                      packed.substr(0, size);
  return bytes + word(crc32_z(0, zlib_bytes(bytes), bytes.size()));
}

}  // namespace ortholap::fuzz
