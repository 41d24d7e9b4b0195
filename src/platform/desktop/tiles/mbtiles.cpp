#include "tiles/archive/mbtiles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <algorithm>
#include <mutex>
#include <random>
#include <set>
#include <variant>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "tiles/source/html_text.hpp"

namespace ortholap::tiles {
namespace {

struct SqlError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Blob {
  std::string_view bytes;
};

class Database {
 public:
  using Value = std::variant<int, std::string_view, Blob>;

  Database(const std::filesystem::path& file, int flags) {
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(reinterpret_cast<const char*>(file.u8string().c_str()), &handle, flags, nullptr);
    handle_.reset(handle);
    check(code);
    // A view in a stranger's file could compute for ever, or build a value of gigabytes.
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, static_cast<int>(kMaxTileBytes));
    sqlite3_progress_handler(
        handle, kMaxSteps, [](void*) { return 1; }, nullptr);
  }

  // The first column of the first row, if there is one.
  std::optional<std::string> run(const char* sql, std::initializer_list<Value> values = {}) const {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql, -1, &prepared, nullptr));
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared, sqlite3_finalize);
    int index = 0;
    for (const Value& value : values) check(bind(prepared, ++index, value));
    const int code = sqlite3_step(prepared);
    if (code == SQLITE_DONE) return std::nullopt;
    if (code != SQLITE_ROW) check(code);
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(prepared, 0));
    if (bytes == nullptr) return std::nullopt;
    return std::string(bytes, static_cast<std::size_t>(sqlite3_column_bytes(prepared, 0)));
  }

 private:
  static constexpr int kMaxSteps = 20'000'000;  // a search through millions of rows with no index

  static int bind(sqlite3_stmt* statement, int index, const Value& value) {
    if (const auto* number = std::get_if<int>(&value)) return sqlite3_bind_int(statement, index, *number);
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      return sqlite3_bind_text64(statement, index, text->data(), text->size(), nullptr, SQLITE_UTF8);
    }
    const std::string_view bytes = std::get<Blob>(value).bytes;
    return sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), nullptr);
  }

  void check(int code) const {
    if (code != SQLITE_OK) throw SqlError(io::printable(sqlite3_errmsg(handle_.get())));
  }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

class MbtilesArchive : public Archive {
 public:
  explicit MbtilesArchive(const std::filesystem::path& file) : file_(file), database_(file, SQLITE_OPEN_READONLY) {
    // The zooms come from the tiles themselves: metadata is often absent or wrong.
    for (int zoom = 0; zoom <= geo::kMaxZoom; ++zoom) {
      const auto sample = database_.run("SELECT tile_data FROM tiles WHERE zoom_level = ? LIMIT 1", {zoom});
      if (!sample) continue;
      add_zoom(zoom);
      holds_vectors = holds_vectors || looks_like_vectors(*sample);
    }
    if (zooms.none()) throw SqlError("it holds no tiles");
    holds_vectors = holds_vectors || metadata("format") == "pbf";
    description.credit = text_of_html(metadata("attribution"));
    description.encoding = io::ascii_lower(io::printable(metadata("encoding")));
    rows_from_south_ = metadata("scheme") != "xyz";
    const auto first = [&](const std::string& column) {
      const std::string sql = "SELECT " + column + " FROM tiles WHERE zoom_level = ? LIMIT 1";
      const double number =
          io::parse_number(database_.run(sql.c_str(), {description.max_zoom}).value_or("")).value_or(0.0);
      return static_cast<int>(std::clamp(number, 0.0, (1 << description.max_zoom) - 1.0));
    };
    geo::TileId tile{description.max_zoom, first("tile_column"), first("tile_row")};
    if (rows_from_south_) tile.y = tile.tms_row();
    somewhere = geo::from_mercator(geo::point_in(tile, 0.5, 0.5));
  }

  std::optional<std::string> read(geo::TileId tile) const override {
    const std::lock_guard lock(mutex_);
    try {
      return database_.run("SELECT tile_data FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?",
                           {tile.z, tile.x, rows_from_south_ ? tile.tms_row() : tile.y});
    } catch (const SqlError& error) {
      throw io::InputError(fmt::format("{}: {}", file_.string(), error.what()));
    }
  }

 private:
  std::string metadata(std::string_view name) const {
    if (!database_.run("SELECT name FROM sqlite_master WHERE name = 'metadata'")) return "";
    return database_.run("SELECT value FROM metadata WHERE name = ?", {name}).value_or("");
  }

  std::filesystem::path file_;
  Database database_;
  mutable std::mutex mutex_;
  bool rows_from_south_ = true;
};

// What the metadata says of the tiles.
struct Contents {
  int count = 0;
  std::string format = "jpg";
  int min_zoom = geo::kMaxZoom;
  geo::TileId north_west{-1, 0, 0};  // of the deepest zoom, which is the one that GDAL opens
  geo::TileId south_east;
  std::set<std::string> credits;

  void add(geo::TileId tile, const MbtilesTile& content) {
    ++count;
    if (content.format != "jpg" && format != "png") format = content.format;
    min_zoom = std::min(min_zoom, tile.z);
    credits.insert(html_of_text(content.credit));
    if (tile.z > north_west.z) north_west = south_east = tile;
    if (tile.z < north_west.z) return;
    north_west = {tile.z, std::min(north_west.x, tile.x), std::min(north_west.y, tile.y)};
    south_east = {tile.z, std::max(south_east.x, tile.x), std::max(south_east.y, tile.y)};
  }
};

void write_metadata(const Database& database, std::string_view name, const Contents& contents) {
  const geo::Wpos north_west = geo::from_mercator(geo::point_in(contents.north_west, 0.0, 0.0));
  geo::Wpos south_east = geo::from_mercator(geo::point_in(contents.south_east, 1.0, 1.0));
  if (south_east.lng_deg <= north_west.lng_deg) south_east.lng_deg = 180.0;
  const auto put = [&](std::string_view key, std::string_view value) {
    database.run("INSERT INTO metadata VALUES (?, ?)", {key, value});
  };
  put("name", name);
  put("type", "baselayer");
  put("format", contents.format);
  put("minzoom", std::to_string(contents.min_zoom));
  put("maxzoom", std::to_string(contents.north_west.z));
  put("bounds", fmt::format("{:.9f},{:.9f},{:.9f},{:.9f}", north_west.lng_deg, south_east.lat_deg, south_east.lng_deg,
                            north_west.lat_deg));
  put("center", fmt::format("{:.6f},{:.6f},{}", geo::mix(north_west.lng_deg, south_east.lng_deg, 0.5),
                            geo::mix(north_west.lat_deg, south_east.lat_deg, 0.5), contents.north_west.z));
  put("attribution", fmt::format("{}", fmt::join(contents.credits, "; ")));
}

int fill_mbtiles(const Database& database, std::string_view name, std::span<const geo::TileId> tiles,
                 const std::function<MbtilesTile(geo::TileId)>& read) {
  for (const char* sql :
       {"PRAGMA journal_mode = OFF", "PRAGMA application_id = 0x4d504258", "BEGIN",
        "CREATE TABLE metadata (name TEXT, value TEXT)",
        "CREATE TABLE tiles (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB)",
        "CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row)"}) {
    database.run(sql);
  }
  Contents contents;
  for (const geo::TileId tile : tiles) {
    const MbtilesTile content = read(tile);
    if (content.bytes.empty()) continue;
    database.run("INSERT INTO tiles VALUES (?, ?, ?, ?)", {tile.z, tile.x, tile.tms_row(), Blob{content.bytes}});
    contents.add(tile, content);
  }
  if (contents.count == 0) throw SqlError("there is no tile to put in it");
  write_metadata(database, name, contents);
  database.run("COMMIT");
  return contents.count;
}

}  // namespace

std::unique_ptr<Archive> open_mbtiles(const std::filesystem::path& file) {
  try {
    return std::make_unique<MbtilesArchive>(file);
  } catch (const SqlError& error) {
    throw DamagedSource(
        fmt::format("{}: {}; name a whole MBTiles or PMTiles file, or a z/x/y folder", file.string(), error.what()));
  }
}

int write_mbtiles(const std::filesystem::path& file, std::string_view name, std::span<const geo::TileId> tiles,
                  const std::function<MbtilesTile(geo::TileId)>& read) {
  const std::filesystem::path target = std::filesystem::absolute(file);
  const std::filesystem::path staged =
      target.parent_path() / fmt::format(".export-{:x}{}", std::random_device{}(), io::kTemporarySuffix);
  try {
    std::filesystem::create_directories(target.parent_path());
    const int count = fill_mbtiles(Database(staged, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE), name, tiles, read);
    std::filesystem::rename(staged, target);
    return count;
  } catch (const std::runtime_error& error) {
    std::error_code ignored;
    std::filesystem::remove(staged, ignored);
    throw io::WorkError(fmt::format("cannot write {}: {}; export to a folder that has room and may be written to",
                                    file.string(), error.what()));
  }
}

}  // namespace ortholap::tiles
