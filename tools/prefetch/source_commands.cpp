#include "source_commands.hpp"

#include <fmt/format.h>

#include <future>
#include <nlohmann/json.hpp>

#include "course/catalogue.hpp"
#include "io/error.hpp"
#include "io/folders.hpp"
#include "io/json.hpp"
#include "io/text.hpp"
#include "tiles/net/answer.hpp"
#include "tiles/source/choice.hpp"
#include "tiles/source/source_list.hpp"
#include "tiles/source/url_template.hpp"
#include "tiles/store/decode.hpp"
#include "tiles/store/shelf.hpp"

namespace ortholap::prefetch {
namespace {

// What came back, as facts in order, and what is wrong with it.
struct Trial {
  io::OrderedJson facts;
  std::string problem;

  void add_picture(std::string_view bytes, const tiles::Image& image) {
    facts["picture"] = fmt::format("{}, {}x{} px{}", tiles::format_of(bytes) == tiles::Format::png ? "PNG" : "JPEG",
                                   image.width, image.height, image.opaque ? "" : ", partly transparent");
  }
};

geo::Wpos trial_place(const Arguments& arguments, const tiles::Source& source) {
  const std::vector<tiles::Area> areas = chosen_areas(arguments);
  if (!areas.empty()) return areas.front().path.front();
  return source.sample ? *source.sample : course::load_catalogue().courses.front().grid;
}

std::string nothing_there(const tiles::Source& source) {
  return source.id + " has no photo there; try another place with --at, or check the address and the zoom";
}

void try_local(const tiles::Shelf& shelf, geo::TileId tile, Trial& trial) {
  const tiles::Finding finding = shelf.find(tile, tiles::Purpose::inspect);
  if (finding.image) return trial.add_picture(finding.bytes, *finding.image);
  trial.problem = finding.problem.empty() ? nothing_there(shelf.sources()[0]) : finding.problem;
}

void try_server(const tiles::Shelf& shelf, geo::TileId tile, Trial& trial) {
  const tiles::Source& source = shelf.sources()[0];
  std::promise<tiles::HttpResponse> promise;
  tiles::HttpClient client(shelf.options().patience.silence_s);
  client.get(tiles::tile_url(source, tile), {}, [&](tiles::HttpResponse r) { promise.set_value(std::move(r)); });
  const tiles::HttpResponse response = promise.get_future().get();
  const tiles::UnixTime now = tiles::unix_now();
  const tiles::Answer answer = tiles::judge(response, source, now);

  if (response.status != 0) {
    trial.facts["status"] = response.status;
    trial.facts["protocol"] = response.version;
    trial.facts["content_type"] = io::printable(response.header("content-type"));
    trial.facts["bytes"] = response.body.size();
  }
  trial.facts["milliseconds"] = std::lround(response.seconds * 1000.0);
  if (answer.verdict == tiles::Verdict::photo) {
    trial.add_picture(response.body, *answer.image);
    trial.facts["cache"] =
        answer.record ? fmt::format("fresh for {} s", answer.record->expires_at - now) : "may not be stored";
  } else if (answer.verdict == tiles::Verdict::missing) {
    trial.problem = nothing_there(source);
  } else {
    trial.problem = tiles::explain(source, answer.verdict, answer.cause);
  }
}

}  // namespace

int list_sources(const Arguments& arguments) {
  const tiles::SourceList list = tiles::load_source_list();
  io::OrderedJson json = io::OrderedJson::array();
  std::string table =
      fmt::format("{:<12}{:<29}{:<7}{:<9}{:<10}{}\n", "id", "covers", "zoom", "default", "prefetch", "key");
  for (const tiles::Source& source : list.sources) {
    const bool prefetch = source.terms.prefetch && !tiles::forbids_prefetch(list, tiles::host_of(source).name);
    json.push_back({{"id", source.id},
                    {"covers", source.covers},
                    {"min_zoom", source.min_zoom},
                    {"max_zoom", source.max_zoom},
                    {"automatic", source.automatic},
                    {"prefetch", prefetch},
                    {"needs_key", source.needs_key()},
                    {"credit", source.credit},
                    {"link", source.link},
                    {"terms", source.terms.note}});
    table += fmt::format("{:<11} {:<28} {:<7}{:<9}{:<10}{}\n", source.id, source.covers,
                         fmt::format("{}-{}", source.min_zoom, source.max_zoom), source.automatic ? "yes" : "no",
                         !prefetch                         ? "no"
                         : source.terms.max_prefetch_tiles ? "limited"
                                                           : "yes",
                         source.needs_key() ? tiles::key_variable(source) : "none");
  }
  table += fmt::format(
      "\nThe shipped sources have not been tried against their servers: --try ID does that.\n"
      "Add your own in {}\n",
      (io::config_dir() / "sources.json").string());
  fmt::print("{}", arguments.json ? io::json_text(json) : table);
  return 0;
}

int try_source(const Arguments& arguments) {
  const tiles::Shelf shelf(imagery_options(arguments));
  if (shelf.sources().size() != 1) throw io::InputError("--try needs one source of photos; --sources lists them");
  tiles::require_keys(shelf.sources());
  const tiles::Source& source = shelf.sources()[0];
  const geo::TileId tile = geo::tile_at(trial_place(arguments, source), source.max_zoom);

  Trial trial{
      {{"source", source.id}, {"tile", fmt::format("{}/{}/{}", tile.z, tile.x, tile.y)}, {"credit", source.credit}}};
  if (!source.terms.note.empty()) trial.facts["terms"] = source.terms.note;
  if (source.is_local()) {
    try_local(shelf, tile, trial);
  } else {
    try_server(shelf, tile, trial);
  }
  trial.facts["usable"] = trial.problem.empty();

  std::string lines;
  for (const auto& fact : trial.facts.items()) {
    const io::OrderedJson& value = fact.value();
    lines += fmt::format("{:<14}{}\n", fact.key(), value.is_string() ? value.get<std::string>() : value.dump());
  }
  fmt::print("{}", arguments.json ? io::json_text(trial.facts) : lines);
  if (!trial.problem.empty()) throw io::WorkError(trial.problem);
  return 0;
}

}  // namespace ortholap::prefetch
