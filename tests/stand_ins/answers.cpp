#include "answers.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <vector>

#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "draw/lettering.hpp"
#include "geo/crs.hpp"
#include "geo/local_frame.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "io/unicode.hpp"
#include "land/photo/picture.hpp"
#include "tiles/net/http_client.hpp"
#include "tiles/source/url.hpp"

namespace ortholap::stand_ins {
namespace {

using Json = nlohmann::json;

std::string bytes_of(const Json& numbers) {
  const auto bytes = numbers.get<std::vector<std::uint8_t>>();
  return {bytes.begin(), bytes.end()};
}

Json numbers_of(const std::string& bytes) { return std::vector<std::uint8_t>(bytes.begin(), bytes.end()); }

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json track_hashes(const Json& /*question*/) {
  Json hashes;
  const course::Catalogue catalogue = course::load_catalogue();
  for (std::size_t i = 0; i < catalogue.shipped_count; ++i)
    hashes[catalogue.courses[i].id] = std::to_string(course::make_site(catalogue.courses[i]).track->hash());
  return hashes;
}

// The origin's latitude and longitude, a place's, and a point's metres.
Json project(const Json& question) {
  const geo::LocalFrame frame({question[1], question[2]});
  const geo::Vec2 point = frame.to_local({question[3], question[4]});
  const geo::Wpos place = frame.to_wpos({question[5], question[6]});
  return {point.x, point.y, place.lat_deg, place.lng_deg};
}

Json from_grid(const Json& question) {
  const geo::Crs crs(question[1].get<int>());
  const geo::Wpos place = crs.to_wpos(question[2], question[3]);
  return {place.lat_deg, place.lng_deg, crs.projected()};
}

// Text, face, size, widest, wrap and halo.
Json lettering(const Json& question) {
  const draw::Lettering made = draw::letter(question[1], {.size_px = question[3],
                                                          .colour = {0xff8000},
                                                          .face = question[2],
                                                          .max_width_px = question[4],
                                                          .wrap = question[5],
                                                          .halo = question[6]});
  std::array<double, 4> ink{};  // blue, green, red and alpha, in whole pixels
  for (int y = 0; y < made.picture.size().height; ++y) {
    for (int x = 0; x < made.picture.size().width; ++x) {
      for (unsigned part = 0; part < ink.size(); ++part)
        ink[part] += (made.picture.row(y)[x] >> 8 * part & 255) / 255.0;
    }
  }
  return {{"width", made.size.width}, {"height", made.size.height}, {"middle", made.middle_y}, {"ink", ink}};
}

// The file to write it to.
Json png_round_trip(const Json& question) {
  draw::Canvas canvas({16, 8});
  canvas.fill({0.0, 0.0, 10.0, 8.0}, {0x3366cc, 0.5});
  canvas.fill({4.0, 2.0, 12.0, 4.0}, {0xf0a010});
  const std::filesystem::path file = question[1].get<std::string>();
  canvas.save_png(file);
  return land::decode_picture(io::read_file(file, io::kMebibyte)).rgba;
}

Json host(const Json& question) {
  const tiles::Host found = tiles::host_of_url(question[1]);
  return {found.name, found.port};
}

const std::map<std::string, Json (*)(const Json&)> kAnswerers{
    {"tracks", track_hashes},
    {"project", project},
    {"grid", from_grid},
    {"letter", lettering},
    {"png", png_round_trip},
    {"host", host},
    {"resolve", [](const Json& q) -> Json { return tiles::resolved_url(q[1], q[2]); }},
    {"escape", [](const Json& q) -> Json { return tiles::percent_encoded(q[1].get<std::string>()); }},
    {"unescape", [](const Json& q) { return numbers_of(tiles::percent_decoded(q[1].get<std::string>())); }},
    {"date", [](const Json& q) { return or_null(tiles::parse_http_date(q[1])); }},
    {"number", [](const Json& q) { return or_null(io::parse_number(q[1].get<std::string>())); }},
    {"decode", [](const Json& q) { return numbers_of(io::to_utf8(bytes_of(q[1]))); }},
    {"printable", [](const Json& q) -> Json { return io::printable(bytes_of(q[1])); }},
    {"fold", [](const Json& q) -> Json { return io::folded(q[1].get<std::string>()); }},
    {"unaccent", [](const Json& q) -> Json { return io::without_accents(q[1].get<std::string>()); }},
};

}  // namespace

std::string answers(const std::string& questions) {
  Json all = Json::array();
  for (const Json& question : Json::parse(questions)) {
    try {
      all.push_back(kAnswerers.at(question[0])(question));
    } catch (const std::invalid_argument& error) {
      all.push_back({{"error", error.what()}});
    }
  }
  return all.dump();
}

}  // namespace ortholap::stand_ins
