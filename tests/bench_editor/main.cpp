// What a frame of the map and the editor takes at 1080p on the CPU, over the reference data's heaviest city tiles. Each
// tile is laid out five by five, so that the city fills the screen wherever it pans. Frames come 60 a second, and the
// tiles are painted meanwhile, as in the game.
// usage: ortholap-bench-editor [FRAMES [PART OF A TILE'S NAME]]

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <functional>
#include <stdexcept>
#include <thread>

#include "course/edit/edits.hpp"
#include "course/shape/polyline.hpp"
#include "desk_rig/desk_rig.hpp"
#include "geo/quantile.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "map_writer/map_writer.hpp"

namespace ortholap::test {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kFrame = std::chrono::microseconds(16'667);

double own_thread_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

// The pointer follows `path` from 0 to 1.
void measure(DeskRig& rig, const std::string& name, int frames, const std::function<draw::Point(double)>& path) {
  std::vector<double> times_ms;
  const double own_before_ms = own_thread_ms();
  for (int frame = 0; frame < frames; ++frame) {
    const Clock::time_point start = Clock::now();
    rig.point_at(path(1.0 * frame / frames));
    times_ms.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    std::this_thread::sleep_until(start + kFrame);
  }
  const auto late = std::count_if(times_ms.begin(), times_ms.end(), [](double ms) { return ms > 16.7; });
  fmt::print("  {:<30} median {:5.1f} ms, p99 {:5.1f}, max {:5.1f}; {} of {} over 16.7; {:4.1f} ms of its thread\n",
             name, geo::median(times_ms), geo::quantile(times_ms, 0.99),
             *std::max_element(times_ms.begin(), times_ms.end()), late, frames,
             (own_thread_ms() - own_before_ms) / frames);
}

// Twice round, from `from`.
std::function<draw::Point(double)> circling(draw::Point from, double radius_px) {
  return [=](double share) {
    const double angle_rad = 4.0 * geo::kPi * share;
    return draw::Point{from.x + radius_px * std::sin(angle_rad), from.y + radius_px * (std::cos(angle_rad) - 1.0)};
  };
}

void measure_drag(DeskRig& rig, const std::string& name, int frames, const std::string& button, draw::Point from,
                  double radius_px) {
  rig.point_at(from);
  rig.hold(button, true);
  measure(rig, name, frames, circling(from, radius_px));
  rig.hold(button, false);
}

void settle(DeskRig& rig) {
  rig.until_streets_are_known();
  rig.until([&] { return rig.desk->map->settled(); });
}

void bench_city(const std::filesystem::path& file, int frames) {
  const Sandbox sandbox;
  const geo::TileId tile = tile_named_by(file);
  const std::string bytes = io::read_file(file, 8 * io::kMebibyte);
  for (int i = 0; i < 25; ++i)
    sandbox.write(fmt::format("map/14/{}/{}.pbf", tile.x + i % 5 - 2, tile.y + i / 5 - 2), bytes);
  const geo::Wpos middle = geo::from_mercator(geo::point_in(tile, 0.5, 0.5));
  DeskRig rig(sandbox, {.source = "paint", .map = (sandbox / "map").string(), .cache_dir = sandbox / "cache"},
              {middle, 16.4, {1920, 1080}});
  fmt::print("{}\n", file.filename().string());

  const draw::Point low{960.0, 860.0};
  settle(rig);
  measure(rig, "at rest", frames / 4, circling(low, 0.0));
  measure_drag(rig, "panning", frames, "mouse:left", low, 380.0);

  rig.press("key:Return");
  for (const draw::Point pixel : {draw::Point{600.0, 800.0}, {620.0, 300.0}}) {
    rig.point_at(pixel);
    settle(rig);
    rig.press("mouse:left");
  }
  measure(rig, "the route under the pointer", frames, circling(low, 350.0));
  rig.press("key:Escape");

  // The longest circuit of Formula 1, laid over the city.
  course::Course spa = course::find_course(rig.catalogue, "spa");
  const geo::LocalFrame from(spa.centreline[spa.centreline.size() / 3]);
  const geo::LocalFrame to(middle);
  const auto carry = [&](geo::Wpos& place) { place = to.to_wpos(from.to_local(place)); };
  carry(spa.grid);
  std::for_each(spa.centreline.begin(), spa.centreline.end(), carry);
  std::for_each(spa.pit_lane->line.begin(), spa.pit_lane->line.end(), carry);
  for (course::TimingLine& line : spa.sectors) {
    carry(line.left);
    carry(line.right);
  }
  rig.edit(spa);
  settle(rig);
  rig.window() = {middle, 16.4, rig.window().size()};
  settle(rig);
  measure_drag(rig, "dragging a point of Spa", frames, "mouse:left", rig.window().middle(), 60.0);
  if (!rig.session->can_undo()) throw std::runtime_error("the drag missed the road");
  measure_drag(rig, "panning under Spa", frames, "mouse:middle", low, 380.0);
}

}  // namespace
}  // namespace ortholap::test

int main(int argc, char** argv) {
  using namespace ortholap;
  const std::optional<std::filesystem::path> data = test::reference_data_dir();
  if (!data) {
    fmt::print("skipped: no reference data\n");
    return 0;
  }
  const int frames = static_cast<int>(std::max(io::parse_number(argc > 1 ? argv[1] : "").value_or(300.0), 4.0));
  try {
    for (const auto& entry : std::filesystem::directory_iterator(*data / "map/city")) {
      if (entry.path().extension() == ".mvt" &&
          (argc < 3 || entry.path().filename().string().find(argv[2]) != std::string::npos))
        test::bench_city(entry.path(), frames);
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
