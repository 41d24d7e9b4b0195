#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/learn/corner_scene.hpp"
#include "app/menu/buttons.hpp"
#include "app/menu/map_zoom.hpp"
#include "app/own_laps/lap_table.hpp"
#include "app/own_laps/pages.hpp"
#include "app/play/shown_run.hpp"
#include "app/play/wording.hpp"
#include "draw/speed_colour.hpp"
#include "geo/units.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

constexpr double kTablePanelWidth = 530.0;
constexpr double kCreditHeight = 36.0;  // the ground's, beneath the buttons
constexpr std::size_t kMaxShownNotes = 4;

class LogbookScreen final : public Screen {
 public:
  LogbookScreen(std::shared_ptr<const logbook::Logbook> book, bool mph,
                const std::function<std::shared_ptr<Presenter>(const Run&)>& ground, LogbookExits exits)
      : book_(std::move(book)),
        mph_(mph),
        exits_(std::move(exits)),
        table_(book_->laps),
        reference_(book_->laps.best()) {
    select(reference_);
    for (const laps::Sample& sample : path_) whole_lap_.push_back({.lap = sample});
    if (whole_lap_.empty() || (!book_->where && !book_->laps.file().origin())) return;
    const logbook::LaidCourse where = logbook::course_or_open_ground(*book_);
    scene_ = std::make_shared<CornerScene>(where.venue, where.car, where.plan);
    scene_->place_cars(path_.front(), path_.front());
    scene_->look_at(whole_lap_, {0.0, 0.0, 1.0, 1.0});
    shown_ = {scene_, ground(*scene_)};
  }

  const ShownRun* shown_run() const override { return scene_ ? &shown_ : nullptr; }

  void take(const Input& input) override {
    if (bar_.take(input, buttons()) || zoom_.take(input, map_px_) || table_.scroll(input)) return;
    int step = input.kind == Input::Kind::wheel ? static_cast<int>(-std::lround(input.level)) : vertical_step(input);
    if (input.pressed && is_any(input.name, {"key:PageUp", "key:PageDown"}))
      step = table_.rows_shown() * (input.name == "key:PageUp" ? -1 : 1);
    const std::ptrdiff_t last = std::ssize(book_->laps.list()) - 1;
    if (step != 0) select(std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(selected_) + step, 0, last));
    if (const auto lap = table_.lap_under(input.at); lap && input.is_press("mouse:left")) select(*lap);
  }

  // The ground is aimed at before this screen is drawn, so a new layout needs one more frame.
  bool update(double /*elapsed_s*/) override { return std::exchange(reframed_, false); }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas);
    if (!scene_) canvas.fill(canvas.bounds(), draw::theme::kBackground);
    const double bar_bottom = menu.height() - kCreditHeight;
    const double bottom = bar_bottom - bar_height(menu, menu.narrow() ? 2 : 1) - 12.0;
    draw::Rect panel{16.0, 16.0, kTablePanelWidth, bottom - 16.0};
    draw::Rect map{panel.right() + 20.0, 24.0, menu.width() - panel.right() - 40.0, panel.height - 8.0};
    if (menu.narrow()) {
      panel = {8.0, 8.0, menu.width() - 16.0, 0.55 * bottom};
      map = {8.0, panel.bottom() + 8.0, panel.width, bottom - panel.bottom() - 8.0};
    }
    const double notes_height = draw_notes_below(menu, map, false);
    map.height -= notes_height;
    map_px_ = menu.in_pixels(map);
    frame_ground(menu, zoom_.enlarged(map));
    draw_path(menu, zoom_.enlarged(map));
    map.height += notes_height;
    draw_notes_below(menu, map, true);

    menu.fill(panel, draw::theme::kBackground.faded(0.92), 10.0);
    const draw::Rect inside = panel.inset(menu.narrow() ? 12.0 : 18.0);
    menu.text(book_->where ? book_->where->venue.name : book_->laps.file().name, {inside.x, inside.y + 16.0},
              {.size_px = 34.0, .face = draw::Face::display, .max_width_px = inside.width});
    menu.text(summary(), {inside.x, inside.y + 50.0},
              {.size_px = 15.0, .colour = draw::theme::kDimText, .max_width_px = inside.width});
    table_.draw(menu, {inside.x, inside.y + 68.0, inside.width, inside.height - 60.0}, selected_, reference_);
    bar_.draw_bar_above(menu, {panel.x, bar_bottom}, buttons());
  }

  Spoken spoken() const override { return {"Laps", summary()}; }

 private:
  void select(std::size_t index) {
    selected_ = index;
    try {
      path_ = book_->laps.file().has_path() || book_->where ? book_->laps.trace(index).samples
                                                            : std::vector<laps::Sample>{};
    } catch (const io::InputError&) {
      path_.clear();  // a piece that lies off the course, such as the way from the paddock
    }
  }

  std::string summary() const {
    const laps::ListedLap& best = book_->laps.list()[book_->laps.best()];
    const double length_m = book_->where && book_->where->venue.track->has_road()
                                ? book_->where->venue.track->timed().length_m()
                                : best.length_m;
    const std::size_t whole = book_->laps.complete_count();
    return fmt::format(
        "{}  ·  {}  ·  {}", counted(static_cast<std::int64_t>(whole), "whole lap"),
        mph_ ? fmt::format("{:.2f} mi", length_m / geo::kMetresPerMile) : fmt::format("{:.0f} m", length_m),
        io::printable(std::filesystem::path(book_->laps.file().file_name).filename().string()));
  }

  // Gives their height, which is taken from the bottom of the area.
  double draw_notes_below(MenuCanvas& menu, draw::Rect area, bool drawn) const {
    std::vector<std::string> notes;
    if (book_->where && book_->where->made_from_log)
      notes.emplace_back("This track is not among your courses, so it was made from the log.");
    notes.insert(notes.end(), book_->notes.begin(),
                 book_->notes.begin() + static_cast<std::ptrdiff_t>(std::min(book_->notes.size(), kMaxShownNotes)));
    if (book_->notes.size() > kMaxShownNotes)
      notes.push_back(fmt::format("ortholap-lap laps lists {} more notes.", book_->notes.size() - kMaxShownNotes));
    if (notes.empty()) return 0.0;
    const draw::TextStyle style{
        .size_px = 14.0, .colour = draw::theme::kDimText, .max_width_px = area.width - 28.0, .wrap = true};
    double height = 16.0;
    for (const std::string& note : notes) height += menu.measure(note, style).height + 2.0;
    if (!drawn) return height;
    menu.fill({area.x, area.bottom() - height, area.width, height}, draw::theme::kBackground.faded(0.92), 10.0);
    double y = area.bottom() - height + 18.0;
    for (const std::string& note : notes) y += menu.text(note, {area.x + 14.0, y}, style).height + 2.0;
    return height;
  }

  void frame_ground(const MenuCanvas& menu, draw::Rect map) {
    const draw::Rect window{map.x / menu.width(), map.y / menu.height(), map.width / menu.width(),
                            map.height / menu.height()};
    if (!scene_ || (window.x == window_.x && window.y == window_.y && window.width == window_.width &&
                    window.height == window_.height))
      return;
    window_ = window;
    scene_->look_at(whole_lap_, window);
    reframed_ = true;
  }

  // With no ground, the best lap is fitted to the area.
  draw::Point pixel_of(geo::Vec2 point, const geo::Bounds& bounds, draw::Rect area_px) const {
    if (scene_) return shown_.presenter->camera().project(point).value_or(view::Projected{}).at;
    const geo::Vec2 from_middle =
        (point - bounds.middle()) *
        (0.9 * std::min(area_px.width / (bounds.size().x + 1.0), area_px.height / (bounds.size().y + 1.0)));
    return {area_px.centre().x + from_middle.x, area_px.centre().y - from_middle.y};
  }

  void draw_path(MenuCanvas& menu, draw::Rect map) const {
    if (path_.empty() || whole_lap_.empty()) return;
    geo::Bounds bounds(whole_lap_.front().lap.pose.position);
    for (const laps::Comparison& point : whole_lap_) bounds.add(point.lap.pose.position);
    const auto [slowest, fastest] = std::minmax_element(
        path_.begin(), path_.end(), [](const auto& a, const auto& b) { return a.speed_mps < b.speed_mps; });
    const double unit_px = menu.pixels_per_unit();
    std::vector<draw::Point> line;
    std::vector<double> shares;
    for (const laps::Sample& sample : path_) {
      const draw::Point pixel = pixel_of(sample.pose.position, bounds, menu.in_pixels(map));
      if (!line.empty() && &sample != &path_.back() &&
          std::hypot(pixel.x - line.back().x, pixel.y - line.back().y) < 4.0 * unit_px)
        continue;
      line.push_back(pixel);
      shares.push_back(geo::ramp(sample.speed_mps, slowest->speed_mps, fastest->speed_mps + 0.1));
    }
    draw::Canvas& canvas = menu.canvas();
    canvas.polyline(line, {0x000000, 0.55}, 5.0 * unit_px);
    for (std::size_t i = 1; i < line.size(); ++i)
      canvas.line(line[i - 1], line[i], draw::speed_colour(shares[i]), 3.0 * unit_px);
    canvas.disc(line.front(), 7.0 * unit_px, draw::theme::kBackground);
    canvas.disc(line.front(), 4.5 * unit_px, draw::theme::kText);
  }

  std::vector<Button> buttons() {
    std::vector<Button> made{
        back_button("Back", exits_.leave),
        {"Enter",
         "Analyse",
         {"key:Return", "key:Keypad Enter", "key:A", "pad:a"},
         [this] { exits_.analyse(selected_, reference_); },
         true},
        {"R", fmt::format("Reference: {}", reference_ + 1), {"key:R", "pad:back"}, [this] { reference_ = selected_; }}};
    if (scene_) made.push_back({"W", "Watch", {"key:W", "pad:x"}, [this] { exits_.watch(selected_); }});
    const std::optional<logbook::LaidCourse>& where = book_->where;
    if (where && where->course)
      made.push_back({"G", "Race its ghost", {"key:G", "pad:y"}, [this] { exits_.race(selected_); }});
    if (where && where->made_from_log)
      made.push_back({"K", "Keep the course", {"key:K", "pad:leftshoulder"}, exits_.keep_course});
    if (where && book_->laps.file().log)
      made.push_back({"F", "Fit a car", {"key:F", "pad:rightshoulder"}, exits_.fit_car});
    return made;
  }

  std::shared_ptr<const logbook::Logbook> book_;
  bool mph_;
  LogbookExits exits_;
  LapTable table_;
  std::size_t reference_;
  std::size_t selected_ = 0;
  std::vector<laps::Sample> path_;           // of the selected lap
  std::vector<laps::Comparison> whole_lap_;  // the best, which the picture holds
  Buttons bar_;
  MapZoom zoom_;
  draw::Rect map_px_;
  std::shared_ptr<CornerScene> scene_;
  ShownRun shown_;
  draw::Rect window_;
  bool reframed_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_logbook_screen(std::shared_ptr<const logbook::Logbook> book, bool mph,
                                            const std::function<std::shared_ptr<Presenter>(const Run&)>& ground,
                                            LogbookExits exits) {
  return std::make_unique<LogbookScreen>(std::move(book), mph, ground, std::move(exits));
}

}  // namespace ortholap::app
