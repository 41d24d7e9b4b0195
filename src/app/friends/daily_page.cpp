#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "app/friends/friends.hpp"
#include "app/pages/choice_rows.hpp"
#include "app/pages/course_search.hpp"
#include "challenge/daily.hpp"
#include "io/text.hpp"
#include "laps/trace.hpp"

namespace ortholap::app {
namespace {

constexpr int kDaysListed = 7;

class DailyPage final : public Page {
 public:
  DailyPage(ScreenStack& screens, CourseChoice choice, DailyExits exits)
      : Page(screens, "Daily challenge", "The same for everyone, and new at midnight UTC"),
        choice_(choice),
        exits_(std::move(exits)) {}

  bool update(double /*elapsed_s*/) override {
    const challenge::Day now = challenge::today();
    return std::exchange(today_, now) != now;
  }

 private:
  challenge::Day day(int days_ago) const { return today_ - std::chrono::days(days_ago); }
  std::string date(int days_ago) const { return challenge::day_text(day(days_ago)); }

  const challenge::Daily& daily(int days_ago) {
    if (!dailies_.contains(day(days_ago)))
      dailies_.emplace(day(days_ago), challenge::daily_on(day(days_ago), choice_.catalogue));
    return dailies_.at(day(days_ago));
  }

  std::optional<std::int64_t> best_ms(int days_ago) const {
    const auto found = choice_.progress.daily_ms.find(date(days_ago));
    return found != choice_.progress.daily_ms.end() ? std::optional(found->second) : std::nullopt;
  }

  // Today's need not have been driven yet.
  int days_in_a_row() const {
    const int first = best_ms(0) ? 0 : 1;
    int days_ago = first;
    while (best_ms(days_ago)) ++days_ago;
    return days_ago - first;
  }

  std::vector<Row> rows() override {
    return {{.label = "Drive",
             .value = short_name(daily(chosen_).course),
             .help = "The best clean lap counts. Try as often as you like.",
             .activate = [this] { exits_.drive(date(chosen_)); }},
            {.label = "Day",
             .value = chosen_ == 0 ? "Today" : day_and_month(date(chosen_)),
             .help = "Catch up on a day that you missed.",
             .adjust = [this](int step) { chosen_ = static_cast<int>(stepped(chosen_, -step, kDaysListed)); }},
            assists_row(choice_.settings),
            {.label = "Copy link",
             .help = "A link to this day's challenge. After a lap, the pause page has one with your ghost.",
             .activate = [this] { exits_.copy_link(date(chosen_)); }}};
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    constexpr double kHeading = 100.0;
    area.height = std::min(area.height, 480.0);
    const draw::Rect inside = draw_card(menu, area);
    const challenge::Daily& chosen = daily(chosen_);
    menu.text(chosen.course.name, {inside.x, inside.y + 18.0},
              {.size_px = 30.0, .face = draw::Face::display, .max_width_px = inside.width});
    menu.text(fmt::format("{}, {}, {}", chosen.car->name, chosen.weather == sim::Weather::dry ? "dry" : "in the rain",
                          chosen.laps > 1 ? fmt::format("best of {} flying laps", chosen.laps) : "one flying lap"),
              {inside.x, inside.y + 58.0}, {.size_px = 18.0, .max_width_px = inside.width});
    const double line = (inside.height - kHeading) / (kDaysListed + 1);
    for (int days_ago = 0; days_ago < kDaysListed; ++days_ago)
      draw_day(menu, {inside.x, inside.y + kHeading + days_ago * line, inside.width, line}, days_ago);
    if (const int streak = days_in_a_row(); streak > 1) {
      menu.text(fmt::format("{} days in a row", streak), {inside.x, inside.bottom() - line / 3.0},
                {.size_px = 20.0, .colour = draw::theme::kAccent, .face = draw::Face::display});
    }
  }

  void draw_day(MenuCanvas& menu, draw::Rect line, int days_ago) {
    if (days_ago == chosen_)
      menu.fill({line.x - 8.0, line.y, line.width + 16.0, line.height}, draw::theme::kRaised, 6.0);
    const double y = line.centre().y;
    const challenge::Daily& listed = daily(days_ago);
    menu.text(day_and_month(date(days_ago)), {line.x, y}, {.size_px = 17.0, .colour = draw::theme::kDimText});
    menu.text(fmt::format("{}, {}{}", short_name(listed.course), listed.car->name,
                          listed.weather == sim::Weather::dry ? "" : ", wet"),
              {line.x + 76.0, y}, {.size_px = 17.0, .max_width_px = line.width - 180.0});
    const std::optional<std::int64_t> lap_ms = best_ms(days_ago);
    menu.text(lap_ms ? io::format_lap_time(laps::to_seconds(*lap_ms)) : "\u2013", {line.right(), y},
              {.size_px = 19.0, .face = draw::Face::display, .align = draw::Align::right});
  }

  CourseChoice choice_;
  DailyExits exits_;
  challenge::Day today_ = challenge::today();
  int chosen_ = 0;  // days ago
  std::map<challenge::Day, challenge::Daily> dailies_;
};

}  // namespace

std::unique_ptr<Screen> make_daily_page(ScreenStack& screens, CourseChoice choice, DailyExits exits) {
  return std::make_unique<DailyPage>(screens, choice, std::move(exits));
}

}  // namespace ortholap::app
