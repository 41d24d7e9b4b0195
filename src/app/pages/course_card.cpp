#include "app/pages/course_card.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/menu/page.hpp"
#include "app/pages/badges.hpp"
#include "app/pages/car_choice.hpp"
#include "app/pages/ground_words.hpp"
#include "app/pages/road_map.hpp"
#include "charts/height_profile.hpp"
#include "geo/local_frame.hpp"
#include "geo/units.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

void draw_fact(MenuCanvas& menu, draw::Point at, const std::string& label, const std::string& value,
               draw::Colour colour = draw::theme::kText) {
  menu.text(label, at, {.size_px = 14.0, .colour = draw::theme::kDimText, .max_width_px = 170.0});
  menu.text(value, {at.x, at.y + 26.0}, {.size_px = 27.0, .colour = colour, .face = draw::Face::display});
}

}  // namespace

const CourseCards::Outline& CourseCards::outline(const course::Course& course) {
  const auto [entry, is_new] = outlines_.try_emplace(course.id);
  Outline& made = entry->second;
  if (!is_new || course.centreline.size() < 2) return made;
  const geo::LocalFrame frame(course.grid);
  for (const geo::Wpos place : course.centreline) made.points.push_back(frame.to_local(place));
  if (course.closed) made.points.push_back(made.points.front());
  for (std::size_t i = 1; i < made.points.size(); ++i)
    made.length_m += geo::distance(made.points[i - 1], made.points[i]);
  return made;
}

const laps::Bests& CourseCards::bests(const course::Course& course) {
  static const laps::Bests kNone;
  if (car_choice_ != choice_.settings.car) {
    car_choice_ = choice_.settings.car;
    car_ = peek_car(car_choice_);
    car_record_name_ = car_ ? laps::record_name(*car_) : "";
  }
  const laps::RecordClass of{.car = car_record_name_,
                             .assists = choice_.settings.assists,
                             .wet = choice_.settings.trial_weather == sim::Weather::wet};
  const laps::Bests* read = car_ ? facts_.bests(course, of) : nullptr;
  return read != nullptr ? *read : kNone;
}

// Records from before there was a file of progress keep their medals.
laps::Medal CourseCards::medal(const course::Course& course) {
  const laps::Bests& read = bests(course);
  const laps::Medal by_time = std::max(read.current ? read.current->medal() : laps::Medal::none,
                                       read.earlier ? read.earlier->record.medal() : laps::Medal::none);
  return std::max(medal_with(choice_.settings.assists, by_time),
                  choice_.progress.on(course.id).medal(car_record_name_));
}

std::string CourseCards::length_text(const course::Course& course) {
  const double length_m = outline(course).length_m;
  if (length_m == 0.0) return "Open";
  return choice_.settings.mph ? fmt::format("{:.2f} mi", length_m / geo::kMetresPerMile)
                              : fmt::format("{:.2f} km", length_m / 1000.0);
}

std::string CourseCards::summary(const course::Course& course) {
  const std::optional<laps::Record>& best = bests(course).current;
  return (best ? io::format_lap_time(best->lap_ms / 1000.0) + "  ·  " : "") + length_text(course);
}

void CourseCards::draw_icon(MenuCanvas& menu, draw::Rect area, const course::Course& course, draw::Colour colour) {
  const std::vector<geo::Vec2>& points = outline(course).points;
  if (!points.empty())
    menu.canvas().polyline(fitted(points, menu.in_pixels(area.inset(1.0))), colour, 1.5 * menu.pixels_per_unit());
}

void CourseCards::draw_card(MenuCanvas& menu, draw::Rect area, const course::Course& course) {
  constexpr double kFactsHeight = 126.0;
  constexpr double kProfileHeight = 58.0;
  const draw::Rect inside = app::draw_card(menu, area);
  const std::vector<geo::Vec2>& points = outline(course).points;
  menu.text(course.name, {inside.x, inside.y + 12.0},
            {.size_px = 28.0, .face = draw::Face::display, .max_width_px = inside.width});
  const draw::Rect country = menu.text(course.country, {inside.x, inside.y + 42.0}, {.size_px = 16.0});
  const double credit_x = course.country.empty() ? inside.x : country.right() + 12.0;
  menu.text(course.credit, {credit_x, inside.y + 43.0},
            {.size_px = 12.0, .colour = draw::theme::kDimText.faded(0.8), .max_width_px = inside.right() - credit_x});

  const double top = inside.bottom() - kFactsHeight;
  const double profile_height = course.heights.empty() ? 0.0 : kProfileHeight;
  if (!points.empty()) {
    const draw::Rect map{inside.x + 16.0, inside.y + 76.0, inside.width - 32.0,
                         top - inside.y - profile_height - 112.0};
    draw_road_map(menu, fitted(points, menu.in_pixels(map)));
  }
  if (!course.heights.empty()) {
    charts::draw_height_profile(menu.canvas(),
                                menu.in_pixels({inside.x, top - profile_height - 26.0, inside.width, profile_height}),
                                charts::height_profile_of(course.heights, outline(course).length_m, course.closed),
                                12.0 * menu.pixels_per_unit());
  }
  draw_times(menu, {inside.x, top, inside.width, 0.0}, course);
  menu.fill({inside.x, top + 54.0, inside.width, 1.0}, draw::theme::kText.faded(0.1));
  if (const tiles::ImageryStatus* status = facts_.ground(course))
    draw_ground(menu, {inside.x, top + 75.0, inside.width, 0.0}, *status);
}

void CourseCards::draw_times(MenuCanvas& menu, draw::Rect area, const course::Course& course) {
  const auto column = [&](double share) { return draw::Point{area.x + area.width * share, area.y}; };
  draw_fact(menu, column(0.0),
            course.street   ? "Street circuit"
            : course.closed ? "Length"
                            : "Stage",
            length_text(course));

  const laps::Bests& read = bests(course);
  const laps::Medal won =
      read.current ? medal_with(choice_.settings.assists, read.current->medal()) : laps::Medal::none;
  const char* whose = choice_.settings.trial_weather == sim::Weather::wet ? "Wet best" : "Your best";
  const draw::Point best_at = column(0.22);
  draw_fact(
      menu, best_at,
      won != laps::Medal::none ? fmt::format("{}: {}", whose, laps::kMedalNames[static_cast<std::size_t>(won)]) : whose,
      read.current ? io::format_lap_time(read.current->lap_ms / 1000.0) : "No time",
      read.current ? medal_colour(won) : draw::theme::kDimText);
  if (read.earlier) {
    menu.text(fmt::format("{}: {}", read.earlier->label, io::format_lap_time(read.earlier->record.lap_ms / 1000.0)),
              {best_at.x, area.y - 17.0}, {.size_px = 14.0, .colour = draw::theme::kDimText});
  }

  if (const std::optional<course::Pole> pole = course.pole_of_year(car_ ? car_->season : 0)) {
    draw_fact(menu, column(0.47), fmt::format("Pole {}, {}", pole->year, pole->driver),
              io::format_lap_time(pole->time_s));
  } else if (course.known_lap) {
    draw_fact(menu, column(0.47), course.known_lap->label(), io::format_lap_time(course.known_lap->time_s));
  }
  if (course.centreline.empty()) return;
  const CourseProgress progress = choice_.progress.on(course.id);
  const draw::Point ladder_at{area.right() - 92.0, area.y};
  draw_fact(menu, ladder_at, fmt::format("Ladder {} of {}", progress.steps_done(), kLadder.size()), "");
  draw_ladder(menu, {ladder_at.x, area.y + 14.0, 56.0, 24.0}, progress, draw::theme::kAccent);
  draw_medal(menu, {area.right() - 16.0, area.y + 30.0}, 11.0, medal(course));
}

void CourseCards::draw_ground(MenuCanvas& menu, draw::Rect area, const tiles::ImageryStatus& status) const {
  menu.text(ground_words(status, choice_.settings.offline), {area.x, area.y},
            {.size_px = 16.0, .max_width_px = area.width});
  menu.text(status.hint, {area.x, area.y + 23.0},
            {.size_px = 13.0, .colour = draw::theme::kDimText, .max_width_px = area.width, .wrap = true});
}

}  // namespace ortholap::app
