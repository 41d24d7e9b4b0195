#include "app/learn/guide_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "app/learn/guided_lap.hpp"
#include "app/learn/note_card.hpp"
#include "app/menu/buttons.hpp"
#include "app/menu/map_zoom.hpp"
#include "app/menu/row.hpp"
#include "charts/guide/guide_map.hpp"
#include "draw/clip.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "learn/bests.hpp"

namespace ortholap::app {
namespace {

constexpr double kGuideMargin = 24.0;
constexpr double kGuideColumn = 400.0;
constexpr double kGuideRow = 26.0;
constexpr double kGuideGap = 10.0;

// In layout units. A phone has no room for the list, and a low screen none for the profile: those are then empty.
struct GuideLayout {
  draw::Rect list;
  draw::Rect note;
  draw::Rect map;
  draw::Rect profile;
  draw::Point buttons;  // their bottom left corner

  explicit GuideLayout(const MenuCanvas& menu) {
    const double margin = menu.compact() ? 12.0 : kGuideMargin;
    const double top = 76.0;
    buttons = {margin, menu.height() - 14.0};
    const double bottom = buttons.y - bar_height(menu, menu.narrow() ? 2 : 1) - 12.0;
    const double note_height = menu.low() && !menu.narrow() ? bottom - top : kNoteHeight + 58.0;
    note = {margin, bottom - note_height, menu.narrow() ? menu.width() - 2.0 * margin : kGuideColumn, note_height};
    if (menu.narrow()) {
      map = {margin, top, note.width, std::max(note.y - kGuideGap - top, 60.0)};
      return;
    }
    const double left = note.right() + kGuideGap;
    map = {left, top, menu.width() - margin - left, bottom - top};
    if (menu.low()) return;
    list = {margin, top, kGuideColumn, note.y - kGuideGap - top};
    profile = {left, bottom - 124.0, map.width, 124.0};
    map.height -= profile.height + kGuideGap;
  }
};

// A drill, and the player's best at it.
struct DrillTimes {
  learn::Drill drill;
  std::optional<std::int64_t> best_ms;
};

// Its rows are the corners, and then the sectors.
class GuideScreen final : public Screen {
 public:
  GuideScreen(ScreenStack& screens, Settings& settings, Feedback& feedback, PreparedDrive course, StudyExits exits)
      : screens_(screens),
        settings_(settings),
        feedback_(feedback),
        course_(std::move(course)),
        exits_(std::move(exits)),
        guide_(learn::make_guide(sim::make_world(course_.setup, course_.plan).context(course_.setup.first_human()))),
        rows_(guide_.corners.size() + laps::sector_ends_m(track()).size()) {
    for (std::size_t row = 0; course_.drill && row < guide_.corners.size(); ++row) {
      if (course_.drill->id.substr(0, course_.drill->id.find('-')) == guide_.numbers(row, row)) first_ = last_ = row;
    }
    select(first_, last_);
  }

  void take(const Input& input) override {
    if (bar_.take(input, buttons())) return;
    if (zoom_.take(input, map_px_)) return backdrop_.reset();
    if (const int step = vertical_step(input)) select(stepped(first_, step, rows_.size()));
    if (input.kind == Input::Kind::wheel) {
      select(std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(first_) - std::lround(input.level), 0,
                                        std::ssize(rows_) - 1));
    }
    if (input.name == "mouse:left") {
      dragged_from_ = input.pressed ? row_under(input.at) : std::nullopt;
      if (dragged_from_) select(*dragged_from_);
    }
    if (input.kind == Input::Kind::pointer && dragged_from_) {
      const std::size_t to = row_under(input.at).value_or(rows_.size());
      if (is_corner(to) && is_corner(*dragged_from_))
        select(std::min(to, *dragged_from_), std::max(to, *dragged_from_));
    }
  }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas);
    const GuideLayout layout(menu);
    if (!backdrop_ || backdrop_->size() != canvas.size() || menu.in_pixels(layout.map).height != map_px_.height)
      draw_backdrop(menu.redirected(backdrop_.emplace(canvas.size())), layout);
    canvas.paste(*backdrop_, {});
    list_px_ = {};
    row_px_ = menu.target_height(kGuideRow) * menu.pixels_per_unit();
    if (layout.list.height > 0.0) draw_list(menu, layout.list);
    draw_chosen(menu, layout.note.inset(16.0));
    mark_chosen(pen(menu));
    bar_.draw_bar_above(menu, layout.buttons, buttons());
  }

  Spoken spoken() const override { return {"Guide", chosen_.drill.title}; }

 private:
  const track::Track& track() const { return *course_.setup.track; }
  double timed_share(double s_m) const { return (s_m - track().timed().from_m) / track().timed().length_m(); }
  bool is_corner(std::size_t row) const { return row < guide_.corners.size(); }
  bool is_chosen(std::size_t row) const {
    return first_ <= last_ ? row >= first_ && row <= last_ : is_corner(row) && (row >= first_ || row <= last_);
  }
  charts::GuidePen pen(const MenuCanvas& menu) const {
    return {menu.canvas(), track(), *course_.plan, guide_, menu.pixels_per_unit()};
  }

  DrillTimes times_of(std::size_t first, std::size_t last) const {
    const std::string id =
        is_corner(first) ? guide_.numbers(first, last) : fmt::format("s{}", first - guide_.corners.size() + 1);
    DrillTimes times{learn::find_drill(track(), *course_.plan, guide_, id)};
    try {
      const std::optional<std::filesystem::path> file = practice_best_file(course_, times.drill);
      if (const auto best = file ? learn::load_best(*file) : std::nullopt) times.best_ms = best->time_ms;
    } catch (const io::InputError& error) {
      screens_.notify(error.what());
    }
    return times;
  }

  const DrillTimes& row_times(std::size_t row) {
    std::optional<DrillTimes>& times = rows_[row];
    return times ? *times : times.emplace(times_of(row, row));
  }

  void select(std::size_t row) { select(row, row); }
  void select(std::size_t first, std::size_t last) {
    first_ = first;
    last_ = last;
    chosen_ = first == last ? row_times(first) : times_of(first, last);
  }

  std::optional<std::size_t> row_under(draw::Point pixel) const {
    if (list_px_.contains(pixel))
      return std::min(top_row_ + static_cast<std::size_t>((pixel.y - list_px_.y) / row_px_), rows_.size() - 1);
    std::optional<std::size_t> nearest;
    if (!map_px_.contains(pixel) && !profile_px_.inset(-row_px_ / 2.0).contains(pixel)) return nearest;
    double nearest_px = 1.5 * row_px_;
    for (std::size_t i = 0; i < guide_.corners.size() && i < map_.numbers.size(); ++i) {
      const double apex_m = guide_.corners[i].apex_m;
      const draw::Point on_profile{profile_px_.x + profile_px_.width * timed_share(apex_m),
                                   std::clamp(pixel.y, profile_px_.y, profile_px_.bottom())};
      for (const draw::Point point : {map_.numbers[i], map_.fit.pixel(track().pose_at(apex_m).position), on_profile}) {
        const double away_px = std::hypot(point.x - pixel.x, point.y - pixel.y);
        if (away_px >= nearest_px) continue;
        nearest = i;
        nearest_px = away_px;
      }
    }
    return nearest;
  }

  std::vector<Button> buttons() {
    std::vector<Button> made{back_button("Back", [this] { screens_.close_top(); }),
                             {"Enter",
                              "Practise",
                              {"key:Return", "key:Keypad Enter", "key:T", "pad:a"},
                              [this] { exits_.practise(chosen_.drill.id); },
                              true},
                             {"G", "Guided lap", {"key:G", "pad:y"}, [this] {
                                screens_.open(make_guided_lap(screens_, settings_, feedback_, course_,
                                                              is_corner(first_) ? first_ : 0, exits_));
                              }}};
    for (const int step : {-1, 1}) {
      if (list_px_.height > 0.0) break;
      made.push_back({step < 0 ? "Up" : "Down", step < 0 ? "Before" : "Next", {}, [this, step] {
                        select(stepped(first_, step, rows_.size()));
                      }});
    }
    if (!is_corner(first_)) return made;
    const std::size_t count = guide_.corners.size();
    const std::size_t next = stepped(last_, 1, count);
    if (next != first_ && (next > 0 || track().closed())) {
      made.push_back({"Right", "Add the next corner", {"key:Right", "pad:dpright", "pad:leftx+"}, [this, next] {
                        select(first_, next);
                      }});
    }
    if (last_ != first_) {
      made.push_back({"Left", "Drop the last", {"key:Left", "pad:dpleft", "pad:leftx-"}, [this, count] {
                        select(first_, stepped(last_, -1, count));
                      }});
    }
    return made;
  }

  void draw_backdrop(MenuCanvas menu, const GuideLayout& layout) {
    menu.canvas().clear(draw::theme::kBackground);
    const draw::Rect facts =
        menu.text(fmt::format("{:.3f} km  \u00b7  {} corners  \u00b7  {}  \u00b7  ideal lap {}",
                              track().timed().length_m() / 1000.0, guide_.corners.size(), course_.player().car->name,
                              io::format_lap_time(course_.plan->lap_time_s)),
                  {menu.width() - kGuideMargin, menu.narrow() ? 20.0 : 50.0},
                  {.size_px = 15.0,
                   .colour = draw::theme::kDimText,
                   .align = draw::Align::right,
                   .max_width_px = std::min(560.0, menu.width() - 100.0)});
    menu.text("GUIDE", {kGuideMargin + 2.0, 20.0}, {12.0, draw::theme::kAccent, draw::Face::bold});
    menu.text(course_.venue.name, {kGuideMargin, 47.0},
              {.size_px = 32.0,
               .face = draw::Face::display,
               .max_width_px = (menu.narrow() ? menu.width() : facts.x) - 2.0 * kGuideMargin});
    for (const draw::Rect card : {layout.list, layout.note, layout.map, layout.profile})
      menu.fill(card, kNoteCardColour, 10.0);
    map_px_ = menu.in_pixels(layout.map);
    profile_px_ = layout.profile.height > 0.0 ? menu.in_pixels(layout.profile.inset(14.0)) : draw::Rect{};
    if (profile_px_.height > 0.0) charts::draw_guide_profile(pen(menu), profile_px_);
    const draw::Clip clip(menu.canvas(), map_px_);
    map_ = charts::draw_guide_map(pen(menu), zoom_.enlarged(map_px_).inset(14.0 * menu.pixels_per_unit()));
  }

  void draw_list(MenuCanvas& menu, draw::Rect card) {
    const draw::Rect area{card.x + 8.0, card.y + 30.0, card.width - 20.0, card.height - 36.0};
    const double row_height = menu.target_height(kGuideRow);
    const auto cell = [&](const std::string& words, double from_right, double y, draw::Colour colour,
                          bool head = false) {
      menu.text(words, {area.right() - from_right, y},
                {head ? 12.0 : 15.0, colour, head ? draw::Face::bold : draw::Face::regular, draw::Align::right});
    };
    menu.text("CORNER", {area.x + 8.0, card.y + 17.0}, {12.0, draw::theme::kDimText, draw::Face::bold});
    cell("GEAR", 122.0, card.y + 17.0, draw::theme::kDimText, true);
    cell(settings_.mph ? "MPH" : "KM/H", 74.0, card.y + 17.0, draw::theme::kDimText, true);
    cell("BEST", 8.0, card.y + 17.0, draw::theme::kDimText, true);

    const std::size_t shown = std::min(static_cast<std::size_t>(area.height / row_height), rows_.size());
    top_row_ = std::min(std::clamp(top_row_, std::max(last_ + 1, shown) - shown, last_), rows_.size() - shown);
    for (std::size_t row = top_row_; row < top_row_ + shown; ++row) {
      const draw::Rect box{area.x, area.y + row_height * static_cast<double>(row - top_row_), area.width,
                           row_height - 1.0};
      const double y = box.centre().y;
      if (is_chosen(row)) menu.fill(box, draw::theme::kAccent.faded(0.28), 5.0);
      const DrillTimes& times = row_times(row);
      menu.text(times.drill.title, {box.x + 20.0, y},
                {.size_px = 15.0, .face = draw::Face::bold, .max_width_px = box.width - 165.0});
      if (times.best_ms) cell(io::format_lap_time(laps::to_seconds(*times.best_ms)), 8.0, y, draw::theme::kPurple);
      if (!is_corner(row)) continue;
      const learn::CornerNote& note = guide_.corners[row];
      draw_pedal_mark(menu, {box.x + 8.0, y}, note.pedals);
      const std::string speed = learn::speed_text(note.lowest_mps, settings_.mph);
      cell(std::to_string(note.gear), 122.0, y, draw::theme::kText);
      cell(speed.substr(0, speed.find(' ')), 74.0, y, draw::theme::kText);
    }
    const double height = row_height * static_cast<double>(shown);
    if (shown < rows_.size()) {
      const double each = height / static_cast<double>(rows_.size());
      menu.fill({area.right() + 4.0, area.y, 3.0, height}, draw::theme::kRaised, 1.5);
      menu.fill(
          {area.right() + 4.0, area.y + each * static_cast<double>(top_row_), 3.0, each * static_cast<double>(shown)},
          draw::theme::kDimText, 1.5);
    }
    list_px_ = menu.in_pixels({area.x, area.y, area.width, height});
  }

  void draw_chosen(MenuCanvas& menu, draw::Rect area) const {
    const learn::Drill& drill = chosen_.drill;
    if (is_corner(first_) && first_ == last_) {
      draw_note(menu, area, guide_.corners[first_], settings_.mph);
    } else {
      menu.text(drill.title, {area.x, area.y + 13.0},
                {.size_px = 28.0, .face = draw::Face::display, .max_width_px = area.width});
      draw_figure(menu, {area.x, area.y + 56.0}, "LENGTH", fmt::format("{:.0f} m", drill.timed.length_m()));
      menu.text("You arrive at speed a few seconds before it, and again as soon as you are through.",
                {area.x, area.y + 112.0},
                {.size_px = 15.0, .colour = draw::theme::kDimText, .max_width_px = area.width, .wrap = true});
    }
    menu.fill({area.x, area.bottom() - 24.0, area.width, 1.0}, draw::theme::kText.faded(0.1));
    const std::string best =
        chosen_.best_ms ? "Your best " + io::format_lap_time(laps::to_seconds(*chosen_.best_ms)) : "Not practised yet";
    menu.text(best, {area.x, area.bottom() - 5.0},
              {.size_px = 15.0, .colour = chosen_.best_ms ? draw::theme::kPurple : draw::theme::kDimText});
    menu.text("Ideal " + io::format_lap_time(drill.ideal_s), {area.right(), area.bottom() - 5.0},
              {.size_px = 15.0, .align = draw::Align::right});
  }

  void mark_chosen(const charts::GuidePen& marker) const {
    track::Section stretch = chosen_.drill.timed;
    if (is_corner(first_)) {
      stretch = {guide_.corners[first_].first_act_m(),
                 guide_.corners[last_].exit_m + (last_ < first_ ? track().length_m() : 0.0)};
    }
    mark_on_profile(marker, stretch);
    const draw::Clip clip(marker.canvas, map_px_);
    marker.canvas.polyline(map_.fit.path(track(), stretch), draw::theme::kAccent.faded(0.4), marker.px(15));
    for (std::size_t i = 0; i < guide_.corners.size(); ++i) {
      if (is_chosen(i))
        charts::draw_corner_number(marker, map_.numbers[i], guide_.corners[i].corner, draw::theme::kAccent);
    }
  }

  void mark_on_profile(const charts::GuidePen& marker, track::Section stretch) const {
    for (const double laps : {-1.0, 0.0, 1.0}) {
      if (laps != 0.0 && !track().closed()) continue;
      const double from = std::clamp(timed_share(stretch.from_m) + laps, 0.0, 1.0);
      const double to = std::clamp(timed_share(stretch.to_m) + laps, 0.0, 1.0);
      marker.canvas.fill({profile_px_.x + profile_px_.width * from, profile_px_.y, profile_px_.width * (to - from),
                          profile_px_.height},
                         draw::theme::kAccent.faded(0.3));
    }
  }

  ScreenStack& screens_;
  Settings& settings_;
  Feedback& feedback_;
  PreparedDrive course_;
  StudyExits exits_;
  learn::Guide guide_;
  std::vector<std::optional<DrillTimes>> rows_;  // read when first shown
  DrillTimes chosen_;
  std::size_t first_ = 0;
  std::size_t last_ = 0;
  std::size_t top_row_ = 0;
  std::optional<std::size_t> dragged_from_;

  std::optional<draw::Canvas> backdrop_;
  charts::GuideMap map_;
  MapZoom zoom_;
  draw::Rect map_px_;
  draw::Rect profile_px_;
  draw::Rect list_px_;
  double row_px_ = 1.0;
  Buttons bar_;
};

}  // namespace

std::unique_ptr<Screen> make_guide_screen(ScreenStack& screens, Settings& settings, Feedback& feedback,
                                          PreparedDrive course, StudyExits exits) {
  if (!course.setup.track->has_road())
    throw io::InputError("this course has no centreline, and so no guide; choose another");
  return std::make_unique<GuideScreen>(screens, settings, feedback, std::move(course), std::move(exits));
}

}  // namespace ortholap::app
