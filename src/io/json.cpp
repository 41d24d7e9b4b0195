#include "io/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace ortholap::io {
namespace {

// A value of three bytes in the file can take a hundred in memory. An hour's log at 100 Hz has about two million.
constexpr int kMaxJsonValues = 10'000'000;

// The library's parser does not recurse, but copying or printing a deep value would.
void refuse_excess(std::string_view text, const std::string& file_name) {
  int depth = 0;
  int values = 0;  // each follows a comma or a bracket
  const auto skip_to = [&](std::size_t& i, std::string_view end) { i = std::min(text.find(end, i), text.size()); };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
    } else if (c == '/' && text.substr(i).starts_with("/*")) {
      skip_to(i += 2, "*/");
      ++i;
    } else if (c == '/') {
      skip_to(i, "\n");
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == ',' || c == '[' || c == '{') && ++values > kMaxJsonValues) {
      throw InputError(
          fmt::format("{}: holds more than {} values; check that it is the right file", file_name, kMaxJsonValues));
    } else if ((c == '[' || c == '{') && ++depth > kMaxJsonDepth) {
      throw InputError(fmt::format("{}: line {}: nested more than {} levels deep; check that it is the right file",
                                   file_name, 1 + std::count(text.begin(), text.begin() + i, '\n'), kMaxJsonDepth));
    }
  }
}

std::string shown(const Json& value) {
  if (value.is_structured()) return value.is_array() ? "a list" : "an object";
  return printable(value.dump(-1, ' ', false, Json::error_handler_t::replace), 40);
}

}  // namespace

Json parse_json(std::string_view text, const std::string& file_name) {
  if (trimmed(text).empty()) throw InputError(file_name + ": the file is empty; it should hold JSON");
  refuse_excess(text, file_name);
  try {
    return Json::parse(text.begin(), text.end(), nullptr, true, true);
  } catch (const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);  // the library's own code for the error
    throw InputError(fmt::format("{}: {}; mend the JSON there", file_name, printable(cause)));
  }
}

Json read_json_file(const std::filesystem::path& file, std::size_t max_bytes) {
  return parse_json(decode_text(read_file(file, max_bytes)), file.string());
}

std::string json_text(const OrderedJson& value) {
  return value.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

JsonField::JsonField(const Json& value, std::string file_name, std::string path)
    : value_(&value), file_name_(std::move(file_name)), path_(std::move(path)) {}

JsonField JsonField::operator[](std::string_view key) const {
  std::optional<JsonField> field = find(key);
  if (!field) fail(fmt::format("\"{}\" is missing; add it", key));
  return *std::move(field);
}

std::optional<JsonField> JsonField::find(std::string_view key) const {
  if (!value_->is_object()) fail(fmt::format("found {}; write an object, in {{ }}", shown(*value_)));
  const auto found = value_->find(std::string(key));
  if (found == value_->end() || found->is_null()) return std::nullopt;
  return JsonField(*found, file_name_, path_ + (path_.empty() ? "" : ".") + printable(key, 40));
}

std::vector<std::string> JsonField::keys() const {
  if (!value_->is_object()) fail(fmt::format("found {}; write an object, in {{ }}", shown(*value_)));
  std::vector<std::string> names;
  for (const auto& item : value_->items()) names.push_back(item.key());
  return names;
}

std::vector<JsonField> JsonField::items(std::size_t max_count) const {
  if (!value_->is_array()) fail(fmt::format("found {}; write a list, in [ ]", shown(*value_)));
  if (value_->size() > max_count) fail(fmt::format("has {} entries; keep it to {}", value_->size(), max_count));
  std::vector<JsonField> fields;
  fields.reserve(value_->size());
  for (const Json& item : *value_) fields.emplace_back(item, file_name_, fmt::format("{}[{}]", path_, fields.size()));
  return fields;
}

double JsonField::number(double min, double max) const {
  if (!value_->is_number()) fail(fmt::format("found {}; use a number from {} to {}", shown(*value_), min, max));
  const auto number = value_->get<double>();
  if (!(number >= min && number <= max)) {
    fail(fmt::format("{} is out of range; use a number from {} to {}", number, min, max));
  }
  return number;
}

std::int64_t JsonField::integer(std::int64_t min, std::int64_t max) const {
  constexpr double kLargest = 9.2e18;  // just inside 64 bits
  const double rough = value_->is_number() ? value_->get<double>() : 0.5;
  if (rough == std::floor(rough) && std::abs(rough) < kLargest) {
    if (const auto whole = value_->get<std::int64_t>(); whole >= min && whole <= max) return whole;
  }
  fail(fmt::format("found {}; use a whole number from {} to {}", shown(*value_), min, max));
}

bool JsonField::boolean() const {
  if (!value_->is_boolean()) fail(fmt::format("found {}; use true or false", shown(*value_)));
  return value_->get<bool>();
}

std::string JsonField::text(std::size_t max_bytes) const {
  if (!value_->is_string()) fail(fmt::format("found {}; write text, in quotes", shown(*value_)));
  const auto& string = value_->get_ref<const std::string&>();
  if (string.size() > max_bytes) fail(fmt::format("is {} bytes long; keep it to {}", string.size(), max_bytes));
  return string;
}

int JsonField::version(int newest) const {
  const JsonField field = (*this)["version"];
  const auto found = static_cast<int>(field.integer(1, std::numeric_limits<int>::max()));
  if (found > newest) {
    field.fail(fmt::format("{} is newer than this program, which reads up to {}; upgrade Ortholap", found, newest));
  }
  return found;
}

void JsonField::fail(std::string_view cause_and_remedy) const {
  throw InputError(fmt::format("{}: {}{}{}", file_name_, path_, path_.empty() ? "" : ": ", cause_and_remedy));
}

}  // namespace ortholap::io
