#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/request/launcher.hpp"
#include "app/screens/drive_page.hpp"
#include "app/screens/drive_screen.hpp"
#include "app/season/pages.hpp"
#include "season/qualifying.hpp"

namespace ortholap::app {

// What a season needs of the game.
struct SeasonHost {
  ScreenStack& screens;
  Settings& settings;
  const GroundSources& sources;
  Launcher& launcher;
  std::function<CourseChoice()> choice;
  std::function<void(const Request&, const std::shared_ptr<Drive>&)> show;
  ScreenMaker settings_page;
};

// Leads from one part of a weekend or a season to the next, and saves each. A weekend never disturbs a season.
// season_flow.cpp has the menus, and sessions.cpp the drives.
class SeasonFlow {
 public:
  explicit SeasonFlow(SeasonHost host) : host_(std::move(host)) {}

  Row home_row();

  // These two are for a drive whose request names a part. `review` makes the rows that look back on it.
  void add_add_ons(DriveAddOns& add_ons, const ShownDrive& shown);
  void take_over(DriveExits& exits, const ShownDrive& shown, const RowMaker& review);

  // Saves the race that is under way, if there is one.
  void save_race();
  // Takes up what an import or another game has saved. No drive of a season may go on after it.
  void reload();
  std::vector<std::string> take_messages();

 private:
  season::Store& store(Span span);
  const season::Season& played() { return *store(playing_).season(); }

  void add_span_rows(std::vector<Row>& rows, Span span);
  std::unique_ptr<Screen> menu_page();
  std::unique_ptr<Screen> setup_page(Span span);
  void open_paddock(Span span, const std::string& tab);

  void prepare(season::Part part, std::optional<sim::Compound> tyres,
               const std::function<void(const Request&, const std::shared_ptr<Drive>&)>& then);
  void drive(season::Part part, std::optional<sim::Compound> tyres);
  void drive_rivals(std::function<void()> then);
  void start_race(const Request& request, const std::shared_ptr<Drive>& fresh);
  void catch_up(const Request& request, const std::shared_ptr<Drive>& fresh);
  void end_qualifying(const sim::World& world);
  void end_race(const std::shared_ptr<const sim::World>& world, season::Part part, const RowMaker& review);
  void record(season::Order order);
  void add_pause_rows(std::vector<Row>& rows, const ShownDrive& shown);

  SeasonHost host_;
  std::array<std::optional<season::Store>, 2> stores_;  // by span; each is read when it is first needed
  Span playing_ = Span::season;

  // Of the session that is being started or driven.
  std::shared_ptr<season::QualifyingSession> qualifying_;
  std::shared_ptr<const laps::Replay> saved_race_;
  std::shared_ptr<const Drive> race_;
  std::uint64_t race_saved_as_ = 0;  // the hash of its world
};

}  // namespace ortholap::app
