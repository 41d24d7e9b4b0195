#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "io/error.hpp"
#include "io/files.hpp"

// What replays and records are stored in: a JSON text and named columns of whole numbers, compressed, under a checksum.
namespace ortholap::laps {

// For the file, and for its contents unpacked. Three hours of twenty cars take about half of it.
inline constexpr std::size_t kMaxPackageBytes = 64 * io::kMebibyte;

struct PackageKind {
  std::string_view tag;  // four letters
  std::string_view noun;
  std::uint32_t version = 1;
};

inline constexpr PackageKind kReplayPackage{"RPLY", "replay", 2};
inline constexpr PackageKind kRecordPackage{"RCRD", "record", 2};

// The checksum does not match.
class ChangedFileError : public io::InputError {
 public:
  using io::InputError::InputError;
};

class NewerFormatError : public io::InputError {
 public:
  using io::InputError::InputError;
};

bool is_package(std::string_view bytes, const PackageKind& kind);

// A column holds each number's difference from a guess, which leaves small numbers that compress well.
enum class Guess {
  same_value,  // as the number before
  same_step,   // as between the two numbers before: for what moves smoothly
};

class PackageWriter {
 public:
  explicit PackageWriter(std::string_view json_text);

  // `number` gives the whole number for one item.
  template <class Items, class Number>
  void column(const std::string& name, const Items& items, Guess guess, Number number) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(items.size());
    for (const auto& item : items) numbers.push_back(static_cast<std::int64_t>(number(item)));
    put_column(name, numbers, guess);
  }
  template <class Items, class Item, class Whole>
  void column(const std::string& name, const Items& items, Guess guess, Whole Item::*field) {
    column(name, items, guess, [field](const Item& item) { return item.*field; });
  }
  // For a column that came later than its format: left out when it is all 0, which is how its absence reads.
  template <class Items, class Item, class Whole>
  void optional_column(const std::string& name, const Items& items, Guess guess, Whole Item::*field) {
    const bool used = std::any_of(items.begin(), items.end(), [&](const Item& item) { return item.*field != Whole{}; });
    if (used) column(name, items, guess, field);
  }

  std::string bytes(const PackageKind& kind) const;

 private:
  void put_column(const std::string& name, const std::vector<std::int64_t>& numbers, Guess guess);

  std::string contents_;
};

// Finds columns by name, and passes over those that nobody asks for. Version 1 had no names: its columns must be
// asked for in their order. Everything throws io::InputError.
class PackageReader {
 public:
  PackageReader(std::string_view bytes, const PackageKind& kind, std::string file_name);
  PackageReader(const PackageReader&) = delete;
  PackageReader& operator=(const PackageReader&) = delete;

  std::uint32_t version() const { return version_; }
  const std::string& json_text() const { return json_text_; }

  bool has_column(const std::string& name) const { return columns_.contains(name); }
  std::vector<std::int64_t> column(const std::string& name, std::size_t count, Guess guess, std::int64_t min,
                                   std::int64_t max);
  // Fills that field of every item.
  template <class Items, class Item, class Whole>
  void column(const std::string& name, Items& items, Guess guess, Whole Item::*field) {
    using Number = std::conditional_t<std::is_enum_v<Whole>, std::underlying_type<Whole>, std::type_identity<Whole>>;
    using Limits = std::numeric_limits<typename Number::type>;
    auto item = items.begin();
    for (const std::int64_t number : column(name, items.size(), guess, Limits::min(), Limits::max())) {
      (*item++).*field = static_cast<Whole>(number);
    }
  }
  template <class Items, class Item, class Whole>
  void optional_column(const std::string& name, Items& items, Guess guess, Whole Item::*field) {
    if (has_column(name)) column(name, items, guess, field);
  }

  // Refuses a count that the file is too short for, before memory is taken for it.
  void expect_numbers(std::size_t count) const;
  void expect_end() const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::uint64_t take_varint(std::string_view& bytes) const;
  std::string_view take_sized(std::string_view& bytes) const;
  void index_columns();

  std::string file_name_;
  std::string_view noun_;
  std::uint32_t version_ = 0;
  std::string contents_;
  std::string_view unread_;  // these views are of contents_
  std::map<std::string, std::string_view> columns_;
  std::string json_text_;
};

}  // namespace ortholap::laps
