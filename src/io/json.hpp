#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ortholap::io {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;  // for what we write: keys stay in the order given

inline constexpr int kMaxJsonDepth = 64;

// `text` is what decode_text gives. Comments are allowed. Throws InputError with the file, line and cause.
Json parse_json(std::string_view text, const std::string& file_name);
Json read_json_file(const std::filesystem::path& file, std::size_t max_bytes);

// Indented, with a final newline.
std::string json_text(const OrderedJson& value);

// A value that knows where it stands, so that each mistake is an InputError such as
// "my.json: grid.lat: 95 is out of range; use a number from -85 to 85". It refers to the Json, which must outlive it.
class JsonField {
 public:
  JsonField(const Json& value, std::string file_name, std::string path = "");

  JsonField operator[](std::string_view key) const;           // it must be there
  std::optional<JsonField> find(std::string_view key) const;  // null counts as absent
  std::vector<std::string> keys() const;
  std::vector<JsonField> items(std::size_t max_count) const;

  double number(double min, double max) const;
  std::int64_t integer(std::int64_t min, std::int64_t max) const;
  bool boolean() const;
  std::string text(std::size_t max_bytes = 1000) const;

  // The "version" of a stored format. One newer than `newest` is refused with advice to upgrade.
  int version(int newest) const;

  [[noreturn]] void fail(std::string_view cause_and_remedy) const;
  const Json& value() const { return *value_; }

 private:
  const Json* value_;
  std::string file_name_;
  std::string path_;
};

}  // namespace ortholap::io
