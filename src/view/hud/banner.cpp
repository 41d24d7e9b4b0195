#include "view/hud/banner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "sim/race/damage.hpp"
#include "view/hud/grades.hpp"
#include "view/hud/race_control.hpp"

namespace ortholap::view {
namespace {

constexpr double kBannerShownS = 4.0;
constexpr double kDamageShownS = 8.0;  // it outlasts a penalty for the same hit
constexpr double kBannerHeight = 68.0;
constexpr double kBannerMostText = 380.0;  // fits between the minimap and the dashboard
constexpr double kStrandedBelowMps = 5.0;

std::string why_void(sim::VoidReason reason) {
  switch (reason) {
    case sim::VoidReason::off_track: return "Four wheels off the track";
    case sim::VoidReason::crashed: return "You crashed";
    case sim::VoidReason::recovered: return "You were put back on the track";
    case sim::VoidReason::missed_line: return "You missed a timing line";
    case sim::VoidReason::none: break;
  }
  return {};
}

std::string recover_hint(const HudInfo& info) {
  return info.recover_key.empty() ? "Turn round" : info.recover_key + ": back to the track";
}

bool is_stranded(const Moment& moment) {
  const sim::Car& car = moment.car();
  return car.phase == sim::Phase::racing && moment.world.setup.limits == sim::Limits::track &&
         track::is_loose(car.left_surface) && track::is_loose(car.right_surface) &&
         car.body.speed_mps() < kStrandedBelowMps;
}

std::optional<Message> lap_message(const Moment& moment, const HudInfo& info) {
  const std::vector<sim::Lap>& laps = moment.car().timing.laps;
  if (laps.empty() || moment.world.seconds() - (laps.back().start_ms + laps.back().time_ms) / 1000.0 > kBannerShownS)
    return std::nullopt;
  const sim::Lap& lap = laps.back();
  std::string detail = io::format_lap_time(lap.time_ms / 1000.0);
  if (!info.target_name.empty() && lap.can_set_record()) {
    detail += fmt::format("  \u00b7  {:+.3f} to {}", (lap.time_ms - info.target_ms) / 1000.0, info.target_name);
  }
  if (static_cast<int>(laps.size()) + 1 == moment.world.setup.laps) return Message{"FINAL LAP", "Last lap " + detail};
  const Grade grade = grade_lap(moment.world, moment.followed, lap, info);
  if (grade < Grade::personal_best || !lap.can_set_record()) return std::nullopt;
  const char* best = moment.world.is_race() ? "FASTEST LAP" : info.sets_records ? "NEW RECORD" : "BEST LAP";
  return Message{grade == Grade::personal_best ? "BEST LAP" : best, detail, colour_of(grade)};
}

int place_at_flag(const sim::World& world, std::size_t car) {
  const auto is_ahead = [&](const sim::Car& other) {
    return other.finish_ms && other.finish_ms < world.cars[car].finish_ms;
  };
  return 1 + static_cast<int>(std::count_if(world.cars.begin(), world.cars.end(), is_ahead));
}

Message finish_message(const Moment& moment, int position) {
  const sim::Car& car = moment.car();
  const bool placed = moment.world.is_race() && position > 0 && !awaits_result(moment.world, moment.followed);
  const std::string title = !placed ? "FINISHED" : position == 1 ? "WINNER" : fmt::format("FINISHED P{}", position);
  const std::string penalties = car.penalty_s() > 0 ? fmt::format(", with {} s of penalties", car.penalty_s()) : "";
  return {title, io::format_lap_time(car.finish_ms.value_or(0) / 1000.0) + penalties, draw::theme::kText, true};
}

Message damage_message(const Moment& moment) {
  const bool can_stop = moment.world.equipment[moment.followed].pit_route != nullptr;
  return {"DAMAGE",
          fmt::format("{:.0f}% less downforce{}", 100.0 * sim::lost_downforce(moment.car().damage),
                      can_stop ? ", until you stop" : ""),
          draw::theme::kYellow};
}

}  // namespace

void Banner::observe(const sim::World& world, std::span<const sim::Event> events) {
  news_.resize(world.cars.size());
  for (const sim::Event& event : events) {
    if (event.kind == sim::Event::Kind::lap_voided)
      news_[event.car].voiding = {static_cast<sim::VoidReason>(event.number), world.seconds()};
    if (event.kind == sim::Event::Kind::damaged) news_[event.car].damaged_at_s = world.seconds();
    if (event.kind != sim::Event::Kind::finished) continue;
    // It goes ahead of those that crossed the line first, and lose the place by a penalty.
    for (std::size_t car = 0; car < news_.size(); ++car) {
      if (news_[car].final_position > 0 && world.cars[car].finish_ms > event.time_ms)
        news_[car].final_position = place_at_flag(world, car);
    }
    news_[event.car].final_position = event.number;
  }
}

std::optional<Message> Banner::message(const Moment& moment, const HudInfo& info) const {
  const sim::Car& car = moment.car();
  const News news = static_cast<std::size_t>(moment.followed) < news_.size() ? news_[moment.followed] : News{};
  if (car.finish_ms) return finish_message(moment, news.final_position);
  if (std::optional<Message> penalty = penalty_message(moment)) return penalty;
  const bool just_voided =
      news.voiding.reason != sim::VoidReason::none && moment.world.seconds() - news.voiding.at_s < kBannerShownS;
  if (car.wrong_way) return Message{"WRONG WAY", recover_hint(info), draw::theme::kRed};
  if (car.owed_s > 0.0 && !car.off_track) {
    return Message{"CORNER CUT", fmt::format("Slowed until {:.1f} s is given back", std::max(car.owed_s, 0.1)),
                   draw::theme::kYellow};
  }
  if (just_voided) return Message{"LAP VOID", why_void(news.voiding.reason), draw::theme::kRed};
  if (car.phase == sim::Phase::thrown) return Message{"CRASH", "Back on the track in a moment", draw::theme::kRed};
  if (is_stranded(moment) && !info.recover_key.empty()) {
    if (!moment.track().has_road())
      return Message{"OFF THE ROAD", info.recover_key + ": back to a street", draw::theme::kYellow};
    return Message{"OFF THE TRACK", recover_hint(info), draw::theme::kYellow};
  }
  if (news.damaged_at_s && moment.world.seconds() - *news.damaged_at_s < kDamageShownS) return damage_message(moment);
  const std::optional<Message> about_lap = lap_message(moment, info);
  return about_lap && !car.battle.blue_flag ? about_lap : marshals_message(moment);
}

void Banner::draw(const HudFrame& frame, const std::optional<Message>& shown) {
  if (!shown) return;
  const draw::TextStyle title = display_style(kHeadingSize, draw::Align::centre, shown->colour);
  const draw::TextStyle detail = at_most(kBannerMostText, display_style(kValueSize, draw::Align::centre));
  const double wing = shown->chequered ? 56.0 : 26.0;
  const double text_width =
      std::max(frame.screen.text_size(shown->title, title).width, frame.screen.text_size(shown->detail, detail).width);
  const double width = text_width + 2.0 * (wing + 18.0);
  const draw::Rect box{frame.area.centre().x - width / 2.0, frame.area.bottom() - kBannerHeight, width, kBannerHeight};
  panel_.show(frame.screen, box, shown->title + shown->detail, [&](const Pen& pen) {
    pen.text(shown->title, {width / 2.0, 22.0}, title);
    pen.text(shown->detail, {width / 2.0, 50.0}, detail);
    for (const double x : {10.0, width - wing - 2.0}) {
      if (shown->chequered) {
        pen.chequer({x, 10.0}, 4, 4, 12.0);
      } else {
        pen.polygon({{x + 10.0, 10.0}, {x + 18.0, 10.0}, {x + 8.0, kBannerHeight - 10.0}, {x, kBannerHeight - 10.0}},
                    shown->colour);
      }
    }
  });
}

}  // namespace ortholap::view
