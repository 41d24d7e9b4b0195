#include "app/results/podium.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "app/menu/buttons.hpp"
#include "app/pages/badges.hpp"
#include "sim/race/random.hpp"
#include "view/scene/livery.hpp"

namespace ortholap::app {
namespace {

constexpr double kStepWidth = 204.0;
constexpr double kLivelyS = 12.0;  // and then the picture rests
constexpr std::array kStepSides{0.0, -1.0, 1.0};
constexpr std::array kStepHeights{176.0, 146.0, 124.0};
constexpr std::array kStepMedals{laps::Medal::gold, laps::Medal::silver, laps::Medal::bronze};

// Draws in units of its own, upwards from a pair of feet.
struct FigurePen {
  MenuCanvas& menu;
  draw::Point feet;
  double scale = 1.0;

  draw::Point at(draw::Point own) const {
    return menu.point_in_pixels({feet.x + scale * own.x, feet.y - scale * own.y});
  }
  void disc(draw::Point centre, double radius, draw::Colour colour) const {
    menu.canvas().disc(at(centre), scale * radius * menu.pixels_per_unit(), colour);
  }
  void limb(draw::Point from, draw::Point to, double width, draw::Colour colour) const {
    menu.canvas().line(at(from), at(to), colour, scale * width * menu.pixels_per_unit());
    for (const draw::Point end : {from, to}) disc(end, width / 2.0, colour);
  }
  void shape(std::vector<draw::Point> corners, draw::Colour colour) const {
    for (draw::Point& corner : corners) corner = at(corner);
    menu.canvas().polygon(corners, colour);
  }
};

void draw_trophy(const FigurePen& pen, draw::Point base, draw::Colour metal) {
  const auto at = [&](double x, double y) { return draw::Point{base.x + x, base.y + y}; };
  for (const double side : {-1.0, 1.0}) {
    pen.limb(at(side * 14.0, 36.0), at(side * 22.0, 33.0), 3.0, metal);
    pen.limb(at(side * 22.0, 33.0), at(side * 11.0, 21.0), 3.0, metal);
    pen.shape({at(-side, 0.0), at(side * 12.0, 0.0), at(side * 10.0, 5.0), at(side * 3.0, 7.0), at(side * 3.0, 14.0),
               at(side * 10.0, 19.0), at(side * 14.0, 28.0), at(side * 15.0, 41.0), at(-side, 41.0)},
              metal);
  }
  pen.limb(at(-8.0, 36.0), at(-6.0, 25.0), 2.5, draw::theme::kText.faded(0.6));
}

// The winner lifts the cup, and the others hold theirs.
void draw_driver(const FigurePen& pen, const sim::Entrant& entrant, std::size_t place) {
  const view::Livery livery = view::livery(entrant, 0);
  const bool lifts = place == 0;
  for (const double side : {-1.0, 1.0}) {
    const draw::Point elbow{side * 33.0, lifts ? 122.0 : 72.0};
    const draw::Point hand =
        lifts ? draw::Point{side * 12.0, 148.0} : draw::Point{side * 39.0, side > 0.0 ? 80.0 : 52.0};
    pen.limb({side * 9.0, 56.0}, {side * 13.0, 9.0}, 16.0, livery.body);
    pen.limb({side * 12.0, 5.0}, {side * 20.0, 5.0}, 10.0, livery.trim);
    pen.limb({side * 18.0, 96.0}, elbow, 12.0, livery.body);
    pen.limb(elbow, hand, 11.0, livery.body);
    pen.disc(hand, 6.5, livery.trim);
  }
  pen.shape({{-17.0, 52.0}, {17.0, 52.0}, {21.0, 102.0}, {-21.0, 102.0}}, livery.body);
  pen.shape({{-17.0, 55.0}, {17.0, 55.0}, {17.6, 62.0}, {-17.6, 62.0}}, livery.trim);
  pen.menu.text(std::to_string(entrant.identity.number), {pen.feet.x, pen.feet.y - 81.0 * pen.scale},
                {22.0 * pen.scale, livery.trim, draw::Face::display, draw::Align::centre});
  pen.disc({0.0, 118.0}, 18.5, draw::theme::kDimText);
  pen.disc({0.0, 118.0}, 17.5, livery.helmet);
  pen.limb({-8.0, 119.0}, {8.0, 119.0}, 11.0, {0x10151d});
  draw_trophy(pen, lifts ? draw::Point{0.0, 146.0} : draw::Point{46.0, 80.0}, medal_colour(kStepMedals[place]));
}

void draw_step(MenuCanvas& menu, draw::Point floor, const Honoured& honoured, std::size_t place, double hop) {
  const draw::Rect step{floor.x + (kStepSides[place] - 0.5) * kStepWidth + 2.0, floor.y - kStepHeights[place],
                        kStepWidth - 4.0, kStepHeights[place]};
  const draw::Colour metal = medal_colour(kStepMedals[place]);
  const bool player = honoured.entrant.driver == sim::Driver::human;
  menu.fill(step, draw::theme::kRaised, 4.0);
  if (player) menu.fill(step, draw::theme::kAccent.faded(0.28), 4.0);
  menu.fill({step.x, step.y, step.width, 6.0}, metal, 3.0);
  const double x = step.centre().x;
  const double room = step.width - 12.0;
  menu.text(std::to_string(place + 1), {x, step.y + (step.height - 70.0) / 2.0},
            {0.36 * step.height, metal, draw::Face::display, draw::Align::centre});
  menu.text(honoured.entrant.name, {x, floor.y - 62.0},
            {19.0, draw::theme::kText, draw::Face::bold, draw::Align::centre, room});
  const draw::TextStyle small{15.0, draw::theme::kDimText, draw::Face::regular, draw::Align::centre, room};
  menu.text(honoured.entrant.identity.team, {x, floor.y - 39.0}, small);
  menu.text(honoured.result, {x, floor.y - 18.0}, small);
  draw_driver({menu, {x, step.y - (player ? hop : 0.0)}, 1.15}, honoured.entrant, place);
}

void draw_rays(MenuCanvas& menu, draw::Point centre, double turn_rad, draw::Colour colour) {
  constexpr int kRays = 14;
  constexpr double kRayRad = std::numbers::pi / kRays;
  const double reach = menu.width() + menu.height();
  const auto far = [&](double angle) {
    return menu.point_in_pixels({centre.x + reach * std::cos(angle), centre.y + reach * std::sin(angle)});
  };
  for (int ray = 0; ray < kRays; ++ray) {
    const double angle = turn_rad + 2.0 * ray * kRayRad;
    menu.canvas().polygon({{menu.point_in_pixels(centre), far(angle), far(angle + kRayRad)}}, colour);
  }
}

void draw_falling_confetti(MenuCanvas& menu, double age_s) {
  constexpr int kPieces = 140;
  constexpr std::array kColours{draw::theme::kYellow, draw::theme::kAccent, draw::theme::kText, draw::theme::kYellow,
                                draw::theme::kBlue};
  const double left = std::clamp((kLivelyS - age_s) / 2.0, 0.0, 1.0);
  sim::Random same_each_frame(1);
  for (int piece = 0; piece < kPieces; ++piece) {
    const double start = same_each_frame.between(0.0, 1.0);
    const double fallen = std::fmod(start + age_s * same_each_frame.between(0.12, 0.2), 1.0);
    const double x = same_each_frame.between(0.0, menu.width()) + 14.0 * std::sin(2.0 * age_s + piece);
    menu.fill({x, fallen * menu.height(), 8.0, 1.0 + 8.0 * std::abs(std::sin(5.0 * age_s + piece))},
              kColours[piece % kColours.size()].faded(left));
  }
}

class Podium final : public Screen {
 public:
  Podium(ScreenStack& screens, Ceremony ceremony, bool reduce_motion)
      : screens_(screens),
        ceremony_(std::move(ceremony)),
        lively_(!reduce_motion && ceremony_.fortune != Fortune::beaten) {}

  void take(const Input& input) override { bar_.take(input, std::array{leave_button()}); }

  Spoken spoken() const override { return {ceremony_.headline, ceremony_.detail}; }

  bool update(double elapsed_s) override {
    if (!lively_ || age_s_ >= kLivelyS) return false;
    age_s_ = std::min(age_s_ + elapsed_s, kLivelyS);
    return true;
  }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas, {650, 700});
    const Fortune fortune = ceremony_.fortune;
    const draw::Colour colour = fortune_colour(fortune);
    const draw::Point top{menu.width() / 2.0, (menu.height() - 700.0) / 2.0};
    const draw::Point floor{top.x, top.y + 590.0};
    canvas.fill(canvas.bounds(), fortune == Fortune::won ? draw::Colour{0x241a05} : draw::theme::kBackground);
    if (fortune != Fortune::beaten) draw_rays(menu, {top.x, floor.y - 280.0}, 0.05 * age_s_, colour.faded(0.09));
    if (fortune == Fortune::won && lively_) draw_falling_confetti(menu, age_s_);
    menu.fill({0.0, floor.y, menu.width(), menu.height()}, {0x080b0f});

    const double room = menu.width() - 40.0;
    menu.text(ceremony_.occasion, {top.x, top.y + 36.0},
              {20.0, draw::theme::kDimText, draw::Face::regular, draw::Align::centre, room});
    draw::TextStyle big{fortune == Fortune::won ? 84.0 : 52.0, colour, draw::Face::display, draw::Align::centre};
    big.size_px *= std::min(1.0, room / menu.measure(ceremony_.headline, big).width);
    menu.text(ceremony_.headline, {top.x, top.y + 104.0}, big);
    const double hop = 10.0 * std::abs(std::sin(std::numbers::pi * age_s_ * 1.5));
    for (std::size_t place = 0; place < ceremony_.podium.size(); ++place)
      draw_step(menu, floor, ceremony_.podium[place], place, hop);
    draw::TextStyle words{.size_px = 19.0, .align = draw::Align::centre};
    words.size_px *= std::min(1.0, room / menu.measure(ceremony_.detail, words).width);
    menu.text(ceremony_.detail, {top.x, floor.y + 26.0}, words);

    const Button leave = leave_button();
    const double width = button_width(menu, leave) + 24.0;
    bar_.clear();
    bar_.draw(menu, {top.x - width / 2.0, floor.y + 52.0, width, menu.target_height(38.0)}, leave);
  }

 private:
  Button leave_button() {
    return {"Enter",
            "Continue",
            {"key:Return", "key:Keypad Enter", "key:Escape", "pad:a", "pad:b", "pad:start", "mouse:right"},
            [this] { screens_.close_top(); },
            true};
  }

  ScreenStack& screens_;
  Ceremony ceremony_;
  bool lively_;
  double age_s_ = 0.0;
  Buttons bar_;
};

}  // namespace

std::unique_ptr<Screen> make_podium(ScreenStack& screens, Ceremony ceremony, bool reduce_motion) {
  return std::make_unique<Podium>(screens, std::move(ceremony), reduce_motion);
}

}  // namespace ortholap::app
