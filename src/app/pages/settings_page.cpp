#include "app/pages/choice_rows.hpp"
#include "app/pages/page.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

std::vector<Row> driving_rows(Game& game) {
  static constexpr std::array<std::string_view, 3> kGears{"Automatic", "Manual", "Three buttons"};
  static constexpr std::array<std::string_view, 3> kGhosts{"Your best lap", "The ideal lap", "None"};
  return {assists_row(game),
          choice_row("Gears", "Three buttons: no throttle, only shift down, brake and shift up.", game.settings().gears,
                     kGears),
          limits_row(game),
          choice_row("Ghost", "The lap that you race in a time trial.", game.settings().ghost, kGhosts)};
}

std::vector<Row> control_rows(Game& game) {
  Settings& settings = game.settings();
  return {
      {.label = "Keys and buttons",
       .help = "Change any binding.",
       .activate = [&game] { game.open(make_bindings_page(game)); }},
      switch_row("Mouse steering", "The pointer steers. The left button is the throttle and the right is the brake.",
                 settings.mouse_steering),
      switch_row("Tilt steering", "Turn the gamepad like a wheel, if it has a motion sensor.", settings.tilt_steering),
      switch_row("Rumble", "Kerbs, gravel and knocks shake the gamepad.", settings.rumble),
      percent_row("Dead zone", "How far sticks and triggers move before they count.", settings.dead_zone_percent,
                  kMaxDeadZonePercent)};
}

std::vector<Row> picture_rows(Game& game) {
  static constexpr std::array<std::string_view, 3> kViews{"Heading up", "North up", "Chase"};
  Settings& settings = game.settings();
  Row units = switch_row("Units", "", settings.mph);
  units.value = settings.mph ? "mph" : "km/h";
  return {overridable_row("View", "North up never turns, if a turning view makes you dizzy.", game.options().view,
                          settings.view, kViews),
          {.label = "Zoom",
           .value = std::to_string(settings.zoom_percent) + "%",
           .help = "Below 100% you see further ahead.",
           .adjust = [&game](int step) { game.adjust_camera(step > 0 ? Action::zoom_in : Action::zoom_out); }},
          units,
          switch_row("Full screen", "", settings.full_screen)};
}

std::vector<Row> sound_rows(Game& game) {
  Settings& settings = game.settings();
  return {percent_row("Engine", "", settings.engine_volume),
          percent_row("Effects", "Tyres, kerbs, crashes and the start lights.", settings.effects_volume),
          percent_row("Music", "", settings.music_volume)};
}

struct SettingsGroup {
  std::string_view title;
  std::string_view note;
  std::vector<Row> (*rows)(Game&);
};

constexpr std::array<SettingsGroup, 4> kSettingsGroups{{
    {"Driving", "Changes count from the next start", driving_rows},
    {"Controls", "", control_rows},
    {"Picture", "", picture_rows},
    {"Sound", "", sound_rows},
}};

class GroupPage final : public Page {
 public:
  GroupPage(Game& game, const SettingsGroup& group)
      : Page(game, std::string(group.title), std::string(group.note)), group_(group) {}

 private:
  std::vector<Row> rows() override { return group_.rows(game_); }

  const SettingsGroup& group_;
};

class SettingsPage final : public Page {
 public:
  explicit SettingsPage(Game& game) : Page(game, "Settings") {}

 private:
  std::vector<Row> rows() override {
    std::vector<Row> made;
    made.reserve(kSettingsGroups.size() + 1);
    for (const SettingsGroup& group : kSettingsGroups) {
      made.push_back(link_row(std::string(group.title), "",
                              [&group](Game& game) { return std::make_unique<GroupPage>(game, group); }));
    }
    made.push_back(link_row("Imagery", "Where photos come from, your key, and the cache.", make_imagery_page));
    return made;
  }

  // The selected group's values, at a glance.
  void draw_panel(Sheet& sheet, draw::Rect area) override {
    constexpr double kLine = 44.0;
    if (list_.selected >= static_cast<int>(kSettingsGroups.size())) return;
    std::vector<Row> values = kSettingsGroups[list_.selected].rows(game_);
    std::erase_if(values, [](const Row& row) { return row.value.empty(); });
    area.height = values.size() * kLine + 40.0;
    const draw::Rect inside = draw_card(sheet, area);
    double y = inside.y + 18.0;
    for (const Row& row : values) {
      sheet.text(row.label, {inside.x, y}, {.size_px = 19.0, .colour = draw::theme::kDimText});
      sheet.text(row.value, {inside.right(), y}, {.size_px = 19.0, .align = draw::Align::right});
      y += kLine;
    }
  }
};

}  // namespace

std::unique_ptr<Screen> make_settings_page(Game& game) { return std::make_unique<SettingsPage>(game); }

}  // namespace ortholap::app
