#include "app/learn/analysis_screen.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "app/learn/analysis_view.hpp"
#include "app/learn/corner_scene.hpp"
#include "app/menu/buttons.hpp"
#include "app/menu/row.hpp"
#include "app/play/shown_run.hpp"
#include "app/settings/key_labels.hpp"
#include "cars/garage.hpp"

namespace ortholap::app {
namespace {

constexpr double kCursorCrossingS = 7.0;  // from one end of the plots to the other, with a key held
constexpr double kCursorHoldS = 0.2;      // a shorter press moves it one step

class AnalysisScreen final : public Screen {
 public:
  AnalysisScreen(ScreenStack& screens, AnalysisRequest request, bool mph, StudyExits exits)
      : screens_(screens), request_(std::move(request)), mph_(mph), exits_(std::move(exits)) {
    const std::size_t own = request_.own_laps > 0 ? request_.own_laps : request_.laps.size();
    if (auto best = laps::best_possible_lap(std::span(request_.laps).first(own), request_.venue)) {
      request_.laps.push_back(*std::move(best));
    }
    compare(request_.lap, request_.reference);
    for (std::size_t i = 0; i < analysis_.corners.size() && !analysis_.costliest.empty(); ++i) {
      if (analysis_.corners[i].apex_m == analysis_.costliest[0].apex_m) go_to_corner(i);
    }
  }

  const ShownRun* shown_run() const override { return focus_.zoomed ? &shown_ : nullptr; }

  Spoken spoken() const override {
    return {"Lap analysis", has_corners() ? analysis_.corners[focus_.corner].label() : ""};
  }

  void take(const Input& input) override {
    if (bar_.take(input, buttons())) return;
    if (input.kind == Input::Kind::change && input.name == held_ && input.level < 0.3) held_.clear();
    if (const int step = horizontal_step(input); step != 0 && input.pressed) {
      held_ = input.name;
      held_step_ = step;
      held_s_ = 0.0;
      move_cursor(step * (focus_.zoomed ? 1.0 : 5.0));
    }
    const int rows =
        input.kind == Input::Kind::wheel ? static_cast<int>(-std::lround(input.level)) : vertical_step(input);
    if (rows != 0 && has_corners()) go_to_corner(stepped(focus_.corner, rows > 0 ? 1 : -1, analysis_.corners.size()));
    if (input.kind == Input::Kind::pointer || input.is_press("mouse:left"))
      point_at(input.at, input.pressed && input.touch != Input::Touch::drag);
  }

  bool update(double elapsed_s) override {
    if (!held_.empty()) held_s_ += elapsed_s;
    if (!held_.empty() && held_s_ > kCursorHoldS) {
      move_cursor(held_step_ * static_cast<double>(shown_points().size()) * elapsed_s / kCursorCrossingS);
      return true;
    }
    return focus_.zoomed && !shown_.presenter->ground_state().settled;
  }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas);
    if (focus_.zoomed) {
      draw_driven_lines(canvas, shown_.presenter->camera(), shown_points(), analysis_.corners[focus_.corner],
                        menu.pixels_per_unit());
      scene_->mark_cars(canvas, shown_.presenter->camera(), menu.pixels_per_unit());
    }
    view_.draw(menu, analysis_, focus_, mph_);
    for (const bool reference : {false, true}) {
      if (menu.compact() || menu.touch()) break;
      const draw::Rect row = view_.lap_row(reference);
      menu.key_cap(key_label(reference ? "key:B" : "key:A"),
                   {row.x / menu.pixels_per_unit() - 32.0, row.centre().y / menu.pixels_per_unit()});
    }
    constexpr double kCursorHintWidth = 170.0;
    const double y = menu.height() - 42.0;
    const double free_x = bar_.draw_bar(menu, {menu.compact() ? 10.0 : 20.0, y}, buttons());
    if (free_x + kCursorHintWidth < menu.width() && !menu.touch())
      menu.key_hint("Left / Right", "Cursor", {free_x + 8.0, y});
  }

 private:
  bool has_corners() const { return !analysis_.corners.empty(); }

  std::span<const laps::Comparison> shown_points() const {
    return laps::points_within(analysis_,
                               focus_.zoomed ? std::optional(zoomed_stretch(analysis_, focus_.corner)) : std::nullopt);
  }

  void compare(std::size_t lap, std::size_t reference) {
    const double at_m = analysis_.points.empty() ? 0.0 : analysis_.points[focus_.point].distance_m;
    analysis_ = laps::analyse(request_.laps.at(lap), request_.laps.at(reference), request_.venue);
    request_.lap = lap;
    request_.reference = reference;
    view_.forget();
    focus_.zoomed = focus_.zoomed && has_corners();
    focus_.corner = has_corners() ? std::min(focus_.corner, analysis_.corners.size() - 1) : 0;
    set_cursor(point_at_m(at_m));
  }

  void choose_other(bool reference, int step) {
    std::size_t chosen = stepped(reference ? request_.reference : request_.lap, step, request_.laps.size());
    const std::size_t other = reference ? request_.lap : request_.reference;
    if (request_.laps.size() == 2) return compare(request_.reference, request_.lap);
    if (chosen == other) chosen = stepped(chosen, step, request_.laps.size());
    compare(reference ? other : chosen, reference ? chosen : other);
  }

  std::size_t point_at_m(double distance_m) const {
    const std::vector<laps::Comparison>& points = analysis_.points;
    return std::partition_point(points.begin(), points.end() - 1,
                                [&](const auto& point) { return point.distance_m < distance_m; }) -
           points.begin();
  }

  void set_cursor(std::size_t point) {
    const std::span<const laps::Comparison> shown = shown_points();
    const std::size_t first = shown.data() - analysis_.points.data();
    focus_.point = std::clamp(point, first, first + shown.size() - 1);
    if (!focus_.zoomed) return;
    // The reference stands where it was at the same moment, counted from the start of what is shown.
    const laps::Sample& lap = analysis_.points[focus_.point].lap;
    const double reference_s = shown.front().reference.time_s + lap.time_s - shown.front().lap.time_s;
    scene_->look_at(shown, view_.ground_window());
    scene_->place_cars(lap, laps::sample_at(request_.laps[request_.reference].samples, reference_s));
  }

  // Unless a corner is zoomed into, the table follows the cursor.
  void follow_cursor(std::size_t point) {
    set_cursor(point);
    const auto away_m = [&](std::size_t i) {
      return std::abs(analysis_.corners[i].apex_m - analysis_.points[focus_.point].distance_m);
    };
    for (std::size_t i = 0; i < analysis_.corners.size() && !focus_.zoomed; ++i) {
      if (away_m(i) < away_m(focus_.corner)) focus_.corner = i;
    }
  }

  void move_cursor(double points) {
    unmoved_ += points;
    const double whole = std::trunc(unmoved_);
    unmoved_ -= whole;
    follow_cursor(static_cast<std::size_t>(std::max(static_cast<double>(focus_.point) + whole, 0.0)));
  }

  void go_to_corner(std::size_t corner) {
    focus_.corner = corner;
    set_cursor(point_at_m(analysis_.corners[corner].apex_m));
  }

  void zoom(bool in) {
    if (in && !scene_) {
      const auto scene = std::make_shared<CornerScene>(
          request_.venue, request_.car ? request_.car : cars::shipped_car(cars::kDefaultCar), request_.plan);
      shown_ = {scene, exits_.presenter(*scene)};
      scene_ = scene;
    }
    focus_.zoomed = in;
    set_cursor(focus_.point);
  }

  void point_at(draw::Point pixel, bool clicked) {
    for (const bool reference : {false, true}) {
      if (clicked && view_.lap_row(reference).contains(pixel)) return choose_other(reference, 1);
    }
    if (const std::optional<std::size_t> corner = view_.corner_under(pixel);
        corner && *corner < analysis_.corners.size()) {
      if (!clicked) return;
      const bool again = *corner == focus_.corner;
      go_to_corner(*corner);
      if (again) zoom(true);
    } else if (const std::optional<std::size_t> point = view_.point_under(pixel)) {
      follow_cursor(*point);
      if (clicked && has_corners()) zoom(true);
    }
  }

  // The corner, with those after it that neither lap slows for, if they are near.
  std::string corners_to_practise() const {
    constexpr double kOneCornerM = 150.0;
    const std::vector<laps::CornerResult>& corners = analysis_.corners;
    std::size_t last = focus_.corner;
    while (last + 1 < corners.size() && !corners[last + 1].has_stretch() &&
           corners[last + 1].apex_m - corners[last].apex_m < kOneCornerM)
      ++last;
    return corners[focus_.corner].number + (last > focus_.corner ? "-" + corners[last].number : "");
  }

  std::vector<Button> buttons() {
    std::vector<Button> made{
        back_button(focus_.zoomed ? "Whole lap" : "Back",
                    [this] { focus_.zoomed ? zoom(false) : screens_.close_top(); }),
        {"A", "Other lap", {"key:A", "pad:leftshoulder"}, [this] { choose_other(false, 1); }},
        {"B", "Other reference", {"key:B", "pad:rightshoulder"}, [this] { choose_other(true, 1); }}};
    if (view_.compact()) {
      made[1].label = "Lap";
      made[2].label = "Reference";
      made.push_back(
          {"Tab", focus_.plots ? "Map" : "Plots", {"key:Tab", "pad:x"}, [this] { focus_.plots = !focus_.plots; }});
    }
    if (!has_corners()) return made;
    const auto skip = [this](int step) {
      return [this, step] { go_to_corner(stepped(focus_.corner, step, analysis_.corners.size())); };
    };
    made.push_back({"Up", view_.compact() ? "Before" : "Corner before", {}, skip(-1)});
    made.push_back({"Down", view_.compact() ? "Next" : "Next corner", {}, skip(1)});
    if (!focus_.zoomed)
      made.push_back({"Enter", "Zoom in", {"key:Return", "key:Keypad Enter", "pad:a"}, [this] { zoom(true); }});
    const laps::CornerResult& corner = analysis_.corners[focus_.corner];
    if (exits_.practise && !corner.number.empty()) {
      made.push_back({"T",
                      "Practise " + corner.short_label(),
                      {"key:T", "pad:y"},
                      [this] { exits_.practise(corners_to_practise()); },
                      true});
    }
    return made;
  }

  ScreenStack& screens_;
  AnalysisRequest request_;
  bool mph_;
  StudyExits exits_;
  laps::Analysis analysis_;
  AnalysisFocus focus_;
  AnalysisView view_;
  Buttons bar_;
  std::shared_ptr<CornerScene> scene_;  // made at the first zoom
  ShownRun shown_;

  std::string held_;  // the input that moves the cursor
  int held_step_ = 0;
  double held_s_ = 0.0;
  double unmoved_ = 0.0;  // a part of a point
};

}  // namespace

std::unique_ptr<Screen> make_analysis_screen(ScreenStack& screens, AnalysisRequest request, bool mph,
                                             StudyExits exits) {
  return std::make_unique<AnalysisScreen>(screens, std::move(request), mph, std::move(exits));
}

}  // namespace ortholap::app
