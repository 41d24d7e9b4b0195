#include "app/progress/progress_format.hpp"
#include "app/request/query.hpp"
#include "app/settings/settings_format.hpp"
#include "app/transfer/export_file.hpp"
#include "cli/values.hpp"
#include "fuzz/targets/target.hpp"
#include "learn/bests.hpp"

namespace ortholap::fuzz {
namespace {

void run_query(const std::string& bytes) {
  app::Options options;
  for (const std::string& warning : app::apply_query(bytes, options)) require_plain_text(warning);
  require(!options.tiles && !options.cache_dir && !options.record_file && !options.replay_file && !options.ghost_file &&
              !options.screenshot_file && !options.report_file &&
              options.course.has_value() == options.course_from_query,
          "a query names no file and no host");
  require(!options.at || geo::is_on_map(*options.at), "a query's place is on the map");
}

Seeds query_seeds() {
  return {"course=doken", "?daily=2027-03-08",
          "?at=34.8431%2C136.5406&heading=90&start=flying&limits=off&car=kart&view=chase",
          "https://example.com/play?course=marina+bay&laps=3&rivals=19&seed=7&tiles=x&report=../x#top"};
}

void run_place(const std::string& bytes) { require(geo::is_on_map(cli::parse_place(bytes)), "a place is on the map"); }

Seeds place_seeds() {
  return {"34.8431,136.5406",
          "(−33,5, 151,25)",
          "34°50′35.2″N 136°32'26.2\"E",
          "geo:1.29,103.86",
          "https://example.com/maps/@34.8431,136.5406,17z",
          "https://example.com/#map=17/34.8431/136.5406",
          "https://example.com/?q=34.8%2C136.5"};
}

void run_settings(const std::string& bytes) {
  const app::Settings settings = app::parse_settings(bytes, "settings.json");
  require_accepted([&] {
    require(app::parse_settings(app::settings_text(settings), "saved.json") == settings, "saved settings are the same");
  });
  for (const app::ActionInfo& each : app::kActions) settings.bindings.hint(each.action);
}

Seeds settings_seeds() {
  return {app::settings_text({.roam_place = "34°N 136°E", .tiles = "club", .keys = {{"club", "k"}}}),
          "\xef\xbb\xbf// mine\r\n{\"version\": 1, /* [ */ \"car\": \"kart\", \"keys\": {\"a\": \"\\u00e9\"}}",
          std::string("\xff\xfe{\0\"\0v\0e\0r\0s\0i\0o\0n\0\"\0:\0001\0}\0", 28)};
}

void run_progress(const std::string& bytes) {
  const app::Progress progress = app::parse_progress(bytes, "progress.json");
  require_accepted([&] {
    require(app::parse_progress(app::progress_text(progress), "saved.json") == progress, "saved progress is the same");
  });
}

Seeds progress_seeds() {
  return {app::progress_text({.courses = {{"spa", {.steps = {true, true}, .medals = {{"f1", laps::Medal::silver}}}}}})};
}

void run_practice_best(const std::string& bytes) {
  const learn::Attempt best = learn::decode_best(bytes, "best.json");
  laps::TimeAlong(best.trace).time_s(laps::sample_at(best.trace.samples, 1.0).s_m);
}

Seeds practice_best_seeds() {
  return {learn::encode_best({.time_ms = 900, .trace = {.samples = {{}, {.time_s = 2.0, .s_m = 50.0}}}})};
}

// The bytes also serve as a path under a true checksum, which mutation alone would never reach.
void run_export(const std::string& bytes) {
  app::ExportWriter writer;
  writer.add({bytes, "contents"});
  const std::string sealed = app::is_export(bytes) ? bytes : std::move(writer).finish();
  for (const app::ExportedFile& file : app::parse_export(sealed, "mine.ortholap")) {
    const std::filesystem::path path(file.path);
    require(path.is_relative() && path.lexically_normal() == path && path.has_parent_path(),
            "a file stays in its folder");
  }
}

Seeds export_seeds() {
  app::ExportWriter writer;
  writer.add({"config/settings.json", "{}"});
  writer.add({"data/empty", ""});
  return {std::move(writer).finish(), "data/courses/a.json", "tiles/gsi/.records/1_0_0"};
}

}  // namespace

std::vector<Target> app_targets() {
  return {{"query", run_query, query_seeds},          {"place", run_place, place_seeds},
          {"settings", run_settings, settings_seeds}, {"progress", run_progress, progress_seeds},
          {"export", run_export, export_seeds},       {"practice", run_practice_best, practice_best_seeds}};
}

}  // namespace ortholap::fuzz
