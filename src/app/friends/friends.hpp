#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/input/seats.hpp"
#include "app/menu/page.hpp"
#include "app/pages/course_choice.hpp"
#include "app/play/shown_run.hpp"
#include "app/progress/progress_store.hpp"
#include "app/screens/drive_add_on.hpp"

// Split screen, challenge links and the daily challenge. Each has a file of its name.
namespace ortholap::app {

// `starts` lead to what two can play; each player's keys, assists and view follow them.
std::unique_ptr<Screen> make_two_players_page(ScreenStack& screens, Settings& settings, const Seats& seats,
                                              RowMaker starts);
// Who has which keys and pad. Any key closes it.
std::unique_ptr<Screen> make_seats_card(ScreenStack& screens, const Settings& settings, const Seats& seats);
// The same as a card on a page.
void draw_seats(MenuCanvas& menu, draw::Rect area, const Settings& settings, const Seats& seats);
// A line of it, for the start of a race.
std::string seat_summary(const Settings& settings, const Seats& seats, int player);

struct DailyExits {
  std::function<void(const std::string& day)> drive;
  std::function<void(const std::string& day)> copy_link;
};
std::unique_ptr<Screen> make_daily_page(ScreenStack& screens, CourseChoice choice, DailyExits exits);

// Says what there is to beat, in a link's challenge or the day's, and how each lap did. It keeps the day's best.
std::shared_ptr<DriveAddOn> make_challenge_add_on(const ShownDrive& shown, const Settings& settings,
                                                  ProgressStore& progress);

}  // namespace ortholap::app
