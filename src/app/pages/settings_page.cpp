#include "app/menu/page.hpp"
#include "app/pages/choice_rows.hpp"
#include "app/pages/pages.hpp"
#include "app/settings/camera_keys.hpp"

namespace ortholap::app {
namespace {

std::vector<Row> driving_rows(ScreenStack& /*screens*/, Settings& settings) {
  static constexpr std::array<std::string_view, 3> kGhosts{"Your best lap", "The ideal lap", "None"};
  static constexpr std::array<std::string_view, 2> kStarts{"Countdown", "Flying"};
  return {
      assists_row(settings),
      gears_row(settings),
      limits_row(settings),
      choice_row("Time trial start", "At speed just before the line, or from the grid after a countdown.",
                 settings.trial_start, kStarts),
      weather_row("Time trial weather", "For the next one from the main menu. Wet laps have their own records.",
                  settings.trial_weather),
      choice_row("Ghost", "The lap that you race in a time trial.", settings.ghost, kGhosts),
      switch_row("Line only to brake", "The racing line shows in braking zones alone.", settings.line_in_braking_only),
      switch_row("Coach", "Names each corner, and says what you gained or lost there.", settings.coach),
      number_row("Practice speed", "Slow motion, for first tries at a corner.", settings.practice_speed_percent,
                 kMinPracticeSpeedPercent, 100, 10, "%")};
}

std::vector<Row> control_rows(ScreenStack& screens, Settings& settings) {
  return {
      link_row(screens, "Keys and buttons", "Change any binding.",
               [&] { return make_bindings_page(screens, settings); }),
      switch_row("Mouse steering", "The pointer steers. The left button is the throttle and the right is the brake.",
                 settings.mouse_steering),
      switch_row("Tilt steering", "Turn the phone or the gamepad like a wheel.", settings.tilt_steering),
      switch_row("Rumble", "Kerbs, gravel and knocks shake the gamepad.", settings.rumble),
      percent_row("Dead zone", "How far sticks and triggers move before they count.", settings.dead_zone_percent,
                  kMaxDeadZonePercent)};
}

std::vector<Row> picture_rows(ScreenStack& /*screens*/, Settings& settings) {
  Row units = switch_row("Units", "", settings.mph);
  units.value = settings.mph ? "mph" : "km/h";
  return {
      view_row(settings),
      {.label = "Zoom",
       .value = std::to_string(settings.zoom_percent) + "%",
       .help = "Below 100% you see further ahead.",
       .adjust = [&settings](int step) { adjust_camera(settings, step > 0 ? Action::zoom_in : Action::zoom_out); }},
      number_row("Size", "Of the menus and the instruments.", settings.size_percent, kMinSizePercent, kMaxSizePercent,
                 10, "%"),
      switch_row("Night races", "Singapore, Las Vegas and the Gulf under floodlights, from the next drive on.",
                 settings.night_races),
      switch_row("Reduce motion", "A level, calmer camera, and no confetti or falling rain.", settings.reduce_motion),
      units,
      switch_row("Full screen", "", settings.full_screen)};
}

std::vector<Row> sound_rows(ScreenStack& /*screens*/, Settings& settings) {
  return {percent_row("Engine", "", settings.engine_volume),
          percent_row("Effects", "Tyres, kerbs, crashes and the start lights.", settings.effects_volume),
          percent_row("Music", "", settings.music_volume)};
}

struct SettingsGroup {
  std::string_view title;
  std::string_view note;
  std::vector<Row> (*rows)(ScreenStack&, Settings&);
};

constexpr std::array<SettingsGroup, 4> kSettingsGroups{{
    {"Driving", "Changes count from the next start", driving_rows},
    {"Controls", "", control_rows},
    {"Picture", "", picture_rows},
    {"Sound", "", sound_rows},
}};

class SettingsPage final : public Page {
 public:
  SettingsPage(ScreenStack& screens, Settings& settings) : Page(screens, "Settings"), settings_(settings) {}

 private:
  std::vector<Row> rows() override {
    std::vector<Row> made;
    made.reserve(kSettingsGroups.size() + 3);
    for (const SettingsGroup& group : kSettingsGroups) {
      made.push_back(link_row(screens_, std::string(group.title), "", [this, &group] {
        return make_rows_page(screens_, std::string(group.title), std::string(group.note),
                              [this, &group] { return group.rows(screens_, settings_); });
      }));
    }
    made.push_back(link_row(screens_, "Photos and map", "Where the ground comes from, your key, and the cache.",
                            [this] { return make_imagery_page(screens_, settings_); }));
    made.push_back(driver_row(screens_, settings_));
    made.push_back({.label = "Site for links",
                    .value = "None",
                    .help = "Type the address at which the game is published, and Copy link gives a whole address.",
                    .typed = &settings_.site});
    return made;
  }

  // The selected group's values, at a glance.
  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    constexpr double kLine = 44.0;
    if (list_.selected >= static_cast<int>(kSettingsGroups.size())) return;
    std::vector<Row> values = kSettingsGroups[list_.selected].rows(screens_, settings_);
    std::erase_if(values, [](const Row& row) { return row.value.empty(); });
    area.height = values.size() * kLine + 40.0;
    const draw::Rect inside = draw_card(menu, area);
    double y = inside.y + 18.0;
    for (const Row& row : values) {
      menu.text(row.label, {inside.x, y}, {.size_px = 19.0, .colour = draw::theme::kDimText});
      menu.text(row.value, {inside.right(), y}, {.size_px = 19.0, .align = draw::Align::right});
      y += kLine;
    }
  }

  Settings& settings_;
};

}  // namespace

std::unique_ptr<Screen> make_settings_page(ScreenStack& screens, Settings& settings) {
  return std::make_unique<SettingsPage>(screens, settings);
}

}  // namespace ortholap::app
