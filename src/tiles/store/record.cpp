#include "tiles/store/record.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/json.hpp"
#include "tiles/store/decode.hpp"

namespace ortholap::tiles {
namespace {

constexpr int kRecordVersion = 1;
constexpr UnixTime kLatestTime = UnixTime{1} << 40U;

}  // namespace

UnixTime unix_now() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

std::string safe_validator(std::string_view value) {
  constexpr std::size_t kMaxValidatorBytes = 300;
  const bool plain = std::all_of(value.begin(), value.end(), [](char byte) { return byte >= ' ' && byte <= '~'; });
  return plain && value.size() <= kMaxValidatorBytes ? std::string(value) : "";
}

std::string record_text(const Record& record) {
  io::Json json{{"version", kRecordVersion},
                {"missing", record.missing},
                {"size", record.size},
                {"crc", record.crc},
                {"expires_at", record.expires_at},
                {"kept", record.kept},
                {"etag", record.validators.etag},
                {"last_modified", record.validators.last_modified}};
  if (record.discard_at) json["discard_at"] = *record.discard_at;
  return json.dump() + "\n";
}

std::optional<Record> parse_record(std::string_view text) {
  try {
    const io::Json json = io::parse_json(text, "record");
    const io::JsonField top(json, "record");
    top.version(kRecordVersion);
    Record record{.missing = top["missing"].boolean(),
                  .size = top["size"].integer(0, kMaxTileBytes),
                  .crc = static_cast<std::uint32_t>(top["crc"].integer(0, UINT32_MAX)),
                  .expires_at = top["expires_at"].integer(0, kLatestTime),
                  .kept = top["kept"].boolean()};
    record.validators.etag = safe_validator(top["etag"].text());
    record.validators.last_modified = safe_validator(top["last_modified"].text());
    if (const auto discard_at = top.find("discard_at")) record.discard_at = discard_at->integer(0, kLatestTime);
    return record;
  } catch (const io::InputError&) {
    return std::nullopt;
  }
}

}  // namespace ortholap::tiles
