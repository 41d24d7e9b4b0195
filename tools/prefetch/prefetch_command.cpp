#include "prefetch_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <set>

#include "io/error.hpp"
#include "io/json.hpp"
#include "progress_line.hpp"
#include "tiles/prefetch/prefetch.hpp"
#include "tiles/source/choice.hpp"

namespace ortholap::prefetch {
namespace {

void say(const Arguments& arguments, std::string_view line) {
  std::FILE* stream = arguments.json ? stderr : stdout;
  fmt::print(stream, "{}\n", line);
  std::fflush(stream);
}

// Of all courses, those that the sources cover and may be asked for in bulk. If that is none, the plan says why.
void keep_bulk_areas(const Arguments& arguments, const tiles::Shelf& shelf, std::vector<tiles::Area>& areas) {
  std::vector<tiles::Area> kept;
  std::vector<std::string> left_out;
  for (const tiles::Area& area : areas) {
    const tiles::Source* source = tiles::source_at(shelf.sources(), area.path.front());
    if (source != nullptr && source->terms.prefetch && !source->terms.one_course_only) {
      kept.push_back(area);
    } else {
      left_out.push_back(area.name);
    }
  }
  if (kept.empty() || left_out.empty()) return;
  say(arguments,
      fmt::format("Left out, since no source allows them in bulk; prefetch each by name when you need it: {}",
                  fmt::join(left_out, ", ")));
  areas = std::move(kept);
}

void check_export_target(const std::filesystem::path& file, const tiles::Shelf& shelf) {
  std::error_code ignored;
  if (!file.has_filename() ||
      (std::filesystem::exists(file, ignored) && !std::filesystem::is_regular_file(file, ignored))) {
    throw io::InputError(fmt::format("--export: \"{}\" is no file; name one, such as suzuka.mbtiles", file.string()));
  }
  if (std::filesystem::equivalent(file, shelf.sources()[0].path, ignored)) {
    throw io::InputError(fmt::format("--export: {} is the source itself; name another file", file.string()));
  }
}

void announce(const Arguments& arguments, const tiles::Shelf& shelf, const tiles::Prefetch& job,
              std::string_view name) {
  std::set<std::string> ids;
  bool sharp = false;
  for (const geo::TileId tile : job.plan()) {
    const tiles::Source& source = shelf.sources()[shelf.source_for(tile).value_or(0)];
    ids.insert(source.id);
    sharp |= source.is_sharp() || !source.automatic;
  }
  const tiles::Tally& tally = job.tally();
  say(arguments, fmt::format("{}: {} tiles of {}, zoom {} to {}; {} to download, about {}", name, tally.total,
                             fmt::join(ids, ", "), job.plan().front().z, job.plan().back().z,
                             tally.total - tally.done(), size_text(static_cast<double>(job.estimated_bytes()))));
  if (!sharp) say(arguments, fmt::format("These are only a backdrop. {}", tiles::kFreeKeyHint));
}

void print_json(const tiles::Prefetch& job, bool dry_run) {
  const tiles::Tally& tally = job.tally();
  io::OrderedJson json{{"total", tally.total},     {"downloaded", tally.downloaded}, {"cached", tally.cached},
                       {"missing", tally.missing}, {"failed", tally.failed},         {"bytes", tally.bytes}};
  if (dry_run) json["estimated_bytes"] = job.estimated_bytes();
  fmt::print("{}", io::json_text(json));
}

void download(const Arguments& arguments, tiles::Prefetch& job) {
  const tiles::Tally& tally = job.tally();
  if (tally.done() < tally.total) {
    ProgressLine line;
    job.run(arguments.jobs, [&](const tiles::DownloadProgress& progress) { line.show(progress); });
  }
  say(arguments, fmt::format("{} downloaded ({}), {} already cached, {} missing, {} failed", tally.downloaded,
                             size_text(static_cast<double>(tally.bytes)), tally.cached, tally.missing, tally.failed));
}

}  // namespace

int run_prefetch(const Arguments& arguments) {
  std::vector<tiles::Area> areas = chosen_areas(arguments);
  if (areas.empty()) throw io::InputError("no area is chosen; name a course, or give --at LAT,LNG or --all");
  const tiles::Shelf shelf(imagery_options(arguments));
  if (arguments.all) keep_bulk_areas(arguments, shelf, areas);
  const std::string name = areas.size() == 1 ? areas[0].name : fmt::format("{} courses", areas.size());

  tiles::Prefetch job(shelf, areas);
  if (arguments.export_file) check_export_target(*arguments.export_file, shelf);
  job.survey(arguments.dry_run ? tiles::Purpose::inspect : tiles::Purpose::keep);
  announce(arguments, shelf, job, name);
  if (!arguments.dry_run) download(arguments, job);
  if (arguments.json) print_json(job, arguments.dry_run);
  if (arguments.dry_run) return 0;

  if (const std::string problem = job.problem(); !problem.empty()) {
    throw io::WorkError(problem + (arguments.export_file ? ". Nothing was exported" : ""));
  }
  if (arguments.export_file) {
    const int count = job.export_mbtiles(*arguments.export_file, name);
    say(arguments, fmt::format("Wrote {} tiles to {}", count, *arguments.export_file));
  }
  return 0;
}

}  // namespace ortholap::prefetch
