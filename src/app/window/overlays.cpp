#include "app/window/overlays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/menu/menu_canvas.hpp"
#include "io/files.hpp"

namespace ortholap::app {
namespace {

namespace theme = draw::theme;

std::vector<std::string> statistics_lines(const FrameStats& frames, render::Renderer renderer,
                                          const Presenter* presenter) {
  std::vector<std::string> lines{
      fmt::format("{} renderer, {} frames over 16.7 ms", render::kRendererNames[static_cast<std::size_t>(renderer)],
                  frames.over_budget()),
      fmt::format("work: median {:.1f}, p99 {:.1f}, max {:.1f} ms", frames.percentile_ms(50.0),
                  frames.percentile_ms(99.0), frames.max_ms())};
  if (presenter == nullptr) return lines;
  const view::GroundState ground = presenter->ground_state();
  const tiles::TileCounts tiles = presenter->streams().photos().counts();
  lines.push_back(fmt::format("ground: {} tiles held, {} to paint", ground.tiles_held, ground.tiles_to_paint));
  lines.push_back(fmt::format("frames: {} blank, {} blurred", frames.blank(), frames.blurred()));
  lines.push_back(fmt::format("photos: {} waiting, {} in flight, {} MB", tiles.waiting, tiles.in_flight,
                              tiles.memory_bytes / io::kMebibyte));
  lines.push_back(fmt::format("{} downloaded, {} cached, {} missing, {} failed", tiles.downloaded, tiles.from_cache,
                              tiles.missing, tiles.failed));
  return lines;
}

// The line across it is the budget of a frame at 60 a second.
void draw_frame_graph(draw::Canvas& canvas, draw::Rect area, const FrameStats& frames) {
  const double full_ms = 1.5 * FrameStats::kFrameBudgetMs;
  const double step_px = area.width / FrameStats::kRecentFrames;
  double x = area.x;
  for (const double work_ms : frames.recent_ms()) {
    const double height = std::ceil(area.height * std::min(1.0, work_ms / full_ms));
    canvas.fill({std::round(x), std::round(area.bottom()) - height, std::ceil(step_px), height},
                work_ms > FrameStats::kFrameBudgetMs ? theme::kRed : theme::kGreen);
    x += step_px;
  }
  canvas.fill({area.x, std::round(area.y + area.height / 3.0), area.width, 1.0}, theme::kDimText);
}

}  // namespace

void draw_notice(draw::Canvas& canvas, const std::string& message) {
  MenuCanvas menu(canvas);
  const draw::TextStyle style{.size_px = 17.0,
                              .align = draw::Align::centre,
                              .max_width_px = std::min(820.0, menu.width() - 60.0),
                              .wrap = true};
  const draw::Rect text = menu.measure(message, style);
  const draw::Rect box{(menu.width() - text.width) / 2.0 - 22.0, 14.0, text.width + 44.0, text.height + 24.0};
  menu.fill(box, theme::kRaised, 8.0);
  menu.outline(box, theme::kYellow, 8.0);
  menu.text(message, {box.centre().x, box.y + 22.0}, style);
}

void draw_composition(draw::Canvas& canvas, const std::string& text) {
  const draw::TextSpot& spot = canvas.text_spot;
  const draw::TextStyle style{.size_px = 0.85 * spot.caret.height, .max_width_px = spot.field.width};
  const double width = draw::text_size(text, style).width;
  const draw::Rect box{std::min(spot.caret.x, spot.field.right() - width), spot.caret.y, width, spot.caret.height};
  canvas.fill(box.inset(-2.0), theme::kRaised);
  draw::text(canvas, text, {box.x, box.centre().y}, style);
  canvas.fill({box.x, box.bottom(), box.width, spot.caret.width}, theme::kAccent);
}

void draw_statistics(draw::Canvas& canvas, const FrameStats& frames, render::Renderer renderer,
                     const Presenter* presenter) {
  constexpr double kLine = 18.0;
  constexpr double kGraph = 48.0;
  MenuCanvas menu(canvas);
  const std::vector<std::string> lines = statistics_lines(frames, renderer, presenter);
  const draw::Rect box{menu.width() - 352.0, menu.height() * 0.41, 340.0, lines.size() * kLine + kGraph + 24.0};
  menu.fill(box, theme::kPanel);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    menu.text(lines[i], {box.x + 10.0, box.y + 16.0 + i * kLine}, {.size_px = 13.0, .max_width_px = box.width - 20.0});
  }
  draw_frame_graph(canvas, menu.in_pixels({box.x + 10.0, box.bottom() - kGraph - 8.0, box.width - 20.0, kGraph}),
                   frames);
}

}  // namespace ortholap::app
