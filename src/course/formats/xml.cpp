// GPX and KML. pugixml expands no entity and opens no other file.

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "course/formats/readers.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

constexpr int kMaxXmlDepth = 64;

// Without its namespace prefix.
std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

std::string child_text(pugi::xml_node parent, std::string_view name) {
  return io::printable(io::trimmed(child_named(parent, name).text().get()));
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n")));
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

class XmlReader {
 public:
  XmlReader(const std::string& text, Survey& survey) : text_(text), survey_(survey) {}

  void read() {
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text_.data(), text_.size(), pugi::parse_default | pugi::parse_embed_pcdata,
                                             pugi::encoding_utf8);
    if (!parsed)
      fail(parsed.offset, fmt::format("{}; the XML is damaged or cut off, so export it again", parsed.description()));
    const pugi::xml_node root = document.document_element();
    const std::string kind = io::ascii_lower(local_name(root));
    if (kind == "gpx") {
      survey_.format = "GPX";
      read_gpx(root);
    } else if (kind == "kml" || kind == "document" || kind == "folder" || kind == "placemark") {
      survey_.format = "KML";
      read_kml(root, {}, 0);
    } else {
      fail(root.offset_debug(),
           fmt::format("<{}> is neither GPX nor KML; export the track as one of those", io::printable(kind, 40)));
    }
  }

 private:
  [[noreturn]] void fail(std::ptrdiff_t offset, std::string_view cause_and_remedy) const {
    const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    throw io::InputError(
        fmt::format("{}: line {}: {}", survey_.file_name, 1 + std::count(text_.begin(), end, '\n'), cause_and_remedy));
  }

  geo::Wpos place_of(pugi::xml_node node, std::string_view lat, std::string_view lng) const {
    const auto lat_deg = io::parse_number(lat);
    const auto lng_deg = io::parse_number(lng);
    if (lat_deg && lng_deg && geo::is_on_map({*lat_deg, *lng_deg})) return {*lat_deg, *lng_deg};
    fail(node.offset_debug(),
         fmt::format("latitude \"{}\" and longitude \"{}\" are not on the map; give degrees, with a decimal point",
                     io::printable(lat, 30), io::printable(lng, 30)));
  }

  geo::Wpos gpx_place(pugi::xml_node point) const {
    return place_of(point, point.attribute("lat").value(), point.attribute("lon").value());
  }

  void add_gpx_points(pugi::xml_node parent, Trace& trace) const {
    for (const pugi::xml_node point : parent.children()) {
      if (local_name(point) != "trkpt" && local_name(point) != "rtept") continue;
      add_fix(trace, gpx_place(point), io::parse_number(child_named(point, "ele").text().get()));
      trace.logged = trace.logged || !child_named(point, "time").empty();
    }
  }

  void read_gpx(pugi::xml_node root) {
    survey_.name = child_text(child_named(root, "metadata"), "name");
    for (const pugi::xml_node item : root.children()) {
      const Tags tags{{"name", child_text(item, "name")}};
      if (local_name(item) == "wpt") add_point(survey_, gpx_place(item), tags);
      if (local_name(item) != "trk" && local_name(item) != "rte") continue;
      Trace route;
      add_gpx_points(item, route);
      add_line(survey_, std::move(route), tags);
      for (const pugi::xml_node segment : item.children()) {
        Trace trace;
        add_gpx_points(segment, trace);
        add_line(survey_, std::move(trace), tags);
      }
    }
  }

  // "lng,lat[,height]" with space between places. Some programs put space after the commas too.
  Trace kml_coordinates(pugi::xml_node geometry) const {
    const pugi::xml_node node = child_named(geometry, "coordinates");
    Trace trace;
    std::string_view rest = node.text().get();
    const auto next_number = [&] {
      rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\n")));
      if (!rest.starts_with(',')) return std::string_view();
      rest.remove_prefix(1);
      return take_word(rest, ", \t\n");
    };
    while (!io::trimmed(rest).empty()) {
      const std::string_view lng = take_word(rest, ", \t\n");
      const geo::Wpos place = place_of(node, next_number(), lng);
      add_fix(trace, place, io::parse_number(next_number()));
    }
    return trace;
  }

  Trace kml_track(pugi::xml_node track) const {
    Trace trace{.logged = true};
    for (const pugi::xml_node coord : track.children()) {
      std::string_view rest = coord.text().get();
      if (local_name(coord) != "coord" || io::trimmed(rest).empty()) continue;
      const std::string_view lng = take_word(rest, " \t\n");
      const geo::Wpos place = place_of(coord, take_word(rest, " \t\n"), lng);
      add_fix(trace, place, io::parse_number(rest));
    }
    return trace;
  }

  void read_kml(pugi::xml_node node, Tags tags, int depth) {
    if (depth > kMaxXmlDepth) {
      fail(node.offset_debug(),
           fmt::format("nested more than {} levels deep; check that it is the right file", kMaxXmlDepth));
    }
    const std::string_view kind = local_name(node);
    if (kind == "LineString" || kind == "LinearRing") return add_line(survey_, kml_coordinates(node), tags);
    if (kind == "Track") return add_line(survey_, kml_track(node), tags);
    if (kind == "Point") {
      for (const geo::Wpos place : kml_coordinates(node).points) add_point(survey_, place, tags);
      return;
    }
    if (kind == "Placemark") tags["name"] = child_text(node, "name");
    if (kind == "Document" && survey_.name.empty()) name_after(child_text(node, "name"));
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) read_kml(child, tags, depth + 1);
    }
  }

  // Google Earth names a document after its file, or not at all.
  void name_after(const std::string& document) {
    const std::string lower = io::ascii_lower(document);
    if (lower.starts_with("untitled") || lower.starts_with("default") || lower.ends_with(".kml") ||
        lower.ends_with(".kmz"))
      return;
    survey_.name = document;
  }

  const std::string& text_;
  Survey& survey_;
};

}  // namespace

void read_xml(const std::string& text, Survey& survey) { XmlReader(text, survey).read(); }

}  // namespace ortholap::course
