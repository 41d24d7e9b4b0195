#include "charts/course_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "charts/course_map_page.hpp"
#include "charts/height_profile.hpp"
#include "charts/label_placer.hpp"
#include "draw/speed_colour.hpp"
#include "draw/text.hpp"
#include "geo/units.hpp"

namespace ortholap::charts {
namespace {

namespace theme = draw::theme;
using geo::Vec2;

constexpr double kMapPaddingPx = 40.0;
constexpr double kMapMinRoadPx = 13.0;  // a narrower road is drawn wide, with all that lies beside it, to show the line
constexpr double kMapLabelPx = 24.0;
constexpr draw::Colour kMapPitLane{0x76828f};
constexpr draw::Colour kMapDrs{0x1b8f4c};
constexpr draw::Colour kMapTunnel{0x56606d};
constexpr draw::Colour kMapAsphalt{0x39414d};
constexpr draw::Colour kMapGravel{0x3a3426};
constexpr std::array<draw::Colour, 3> kMapSectorColours{theme::kPurple, theme::kBlue, theme::kYellow};

class CourseMapPainter {
 public:
  CourseMapPainter(const track::Track& track, const sim::Plan& plan)
      : track_(track),
        plan_(plan),
        page_(track),
        canvas_(page_.size),
        labels_({0.0, kMapHeaderPx + 15.0, 1.0 * page_.size.width,
                 page_.size.height - kMapHeaderPx - 15.0 - page_.footer_px}) {
    if (!track.has_road()) return;
    const track::Station& first = track.station(0);
    widening_ = std::max(1.0, kMapMinRoadPx / ((first.left.edge_m + first.right.edge_m) * page_.px_per_m));
    const double road_px = std::max(first.left.edge_m, first.right.edge_m) * widening_ * page_.px_per_m + 4.0;
    for (std::size_t i = 0; i < track.stations().size(); i += 1 + static_cast<std::size_t>(2.0 / page_.px_per_m)) {
      labels_.keep_clear(page_.pixel(track.stations()[i].position), road_px);
    }
    const auto [slowest, fastest] = std::minmax_element(
        plan.points.begin(), plan.points.end(), [](const auto& a, const auto& b) { return a.speed_mps < b.speed_mps; });
    slowest_mps_ = slowest->speed_mps;
    fastest_mps_ = std::max(fastest->speed_mps, slowest_mps_ + 1.0);
  }

  draw::Canvas paint(const MapCaption& caption) && {
    canvas_.clear(theme::kBackground);
    if (track_.has_road()) {
      paint_gravel();
      paint_zones();
      if (const auto& pit = track_.pit_lane()) paint_pit_lane(*pit);
      for (const int level : {0, 1}) paint_road(level);
      paint_legend();
    }
    paint_grid();
    paint_corners();
    paint_gates();
    paint_names();
    if (track_.has_heights()) paint_profile();
    paint_caption(caption);
    paint_scale();
    return std::move(canvas_);
  }

 private:
  int pieces() const { return static_cast<int>(track_.stations().size()) - (track_.closed() ? 0 : 1); }
  draw::Point beside(int index, double offset_m) const {
    return page_.pixel(track_.station(index).beside(offset_m * widening_));
  }
  double px_to_m(double pixels) const { return pixels / page_.px_per_m / widening_; }

  // One piece of a band along the road. Its outline closes the seam to the next.
  template <typename From, typename To>
  void band(int index, From from_m, To to_m, draw::Colour colour) {
    const track::Station& a = track_.station(index);
    const track::Station& b = track_.station(index + 1);
    const std::array corners{beside(index, from_m(a)), beside(index + 1, from_m(b)), beside(index + 1, to_m(b)),
                             beside(index, to_m(a))};
    canvas_.polygon(corners, colour);
    canvas_.polyline(corners, colour, 0.8, true);
  }

  void paint_gravel() {
    for (int i = 0; i < pieces(); ++i) {
      for (const double sign : {1.0, -1.0}) {
        if (track_.station(i).side(sign).gravel_m == 0.0 || track_.station(i + 1).side(sign).gravel_m == 0.0) continue;
        band(
            i, [](const track::Station&) { return 0.0; },
            [&](const track::Station& at) { return sign * at.side(sign).gravel_m / widening_; }, kMapGravel);
      }
    }
  }

  // A stage's run-up and run-out belong to no sector.
  draw::Colour sector_colour(double s_m) const {
    const auto& gates = track_.gates();
    const auto passed =
        std::count_if(gates.begin(), gates.end(), [&](const track::Gate& gate) { return gate.s_m <= s_m; });
    if (passed == 0 || (!track_.closed() && passed == std::ssize(gates))) return theme::kDimText;
    return kMapSectorColours[(passed - 1) % kMapSectorColours.size()];
  }

  void paint_road(int level) {
    const auto each_piece = [&](const auto& paint_piece) {
      for (int i = 0; i < pieces(); ++i) {
        if (track_.station(i).level == level) paint_piece(i);
      }
    };
    if (level > 0) each_piece([&](int i) { paint_across(i, 7.0, theme::kBackground); });
    each_piece([&](int i) { paint_across(i, 3.0, sector_colour(track_.station(i).s_m + track_.spacing_m() / 2.0)); });
    each_piece([&](int i) { paint_across(i, 0.0, kMapAsphalt); });
    each_piece([&](int i) { paint_kerbs(i); });
    each_piece([&](int i) {
      const sim::PlanPoint& here = plan_.points[i];
      const double share = (here.speed_mps - slowest_mps_) / (fastest_mps_ - slowest_mps_);
      canvas_.line(beside(i, here.offset_m), beside(i + 1, plan_.points[track_.wrap_index(i + 1)].offset_m),
                   draw::speed_colour(share), 3.0);
    });
  }

  void paint_kerbs(int index) {
    const int stripe = std::max(1, static_cast<int>(5.0 / (track_.spacing_m() * page_.px_per_m)));
    for (const double sign : {1.0, -1.0}) {
      if (!track_.station(index).side(sign).kerb) continue;
      band(
          index, [&](const track::Station& at) { return sign * at.side(sign).edge_m; },
          [&](const track::Station& at) { return sign * (at.side(sign).edge_m - px_to_m(1.0)); },
          index / stripe % 2 == 0 ? theme::kText : kMapAsphalt);
    }
  }

  void paint_grid() {
    constexpr double kCarLengthM = 4.0;
    for (const geo::Pose& slot : track_.grid()) {
      const Vec2 half = slot.forward * (kCarLengthM / 2.0);
      canvas_.line(page_.pixel(slot.position - half), page_.pixel(slot.position + half), theme::kText,
                   std::max(2.0, page_.px_per_m));
    }
    const geo::Pose& pole = track_.grid().front();
    const Vec2 left = geo::left_of(pole.forward);
    const draw::Rect arrow{0.0, 0.0, 12.0 + 32.0 * std::abs(left.y), 12.0 + 32.0 * std::abs(left.x)};
    const draw::Point tail =
        labels_.place(page_.pixel(pole.position), {left.x, -left.y}, arrow, half_road_px(pole.position)).centre();
    const auto at = [&](double ahead_px, double left_px) {
      const Vec2 shift = pole.forward * ahead_px + left * left_px;
      return draw::Point{tail.x + shift.x, tail.y - shift.y};
    };
    canvas_.line(at(-20.0, 0.0), at(10.0, 0.0), theme::kText, 3.0);
    canvas_.polygon(std::array{at(22.0, 0.0), at(8.0, 7.0), at(8.0, -7.0)}, theme::kText);
  }

  void paint_gates() {
    for (const track::Gate& gate : track_.gates()) {
      const Vec2 middle = gate.s_m ? track_.pose_at(*gate.s_m).position : geo::mix(gate.left, gate.right, 0.5);
      const Vec2 to_right = geo::unit(gate.right - gate.left);
      const Vec2 half = to_right * ((half_road_px(middle) + 9.0) / page_.px_per_m);
      canvas_.line(page_.pixel(middle - half), page_.pixel(middle + half), theme::kText, 4.0);
      const draw::TextStyle style{
          .size_px = 17.0, .face = draw::Face::bold, .align = draw::Align::centre, .max_width_px = 140.0, .halo = true};
      draw::text(canvas_, gate.name, place(middle, to_right, draw::text_size(gate.name, style).width, false).centre(),
                 style);
    }
  }

  // A name that several corners share stands once.
  void paint_corners() {
    const draw::TextStyle style{.size_px = 15.0,
                                .colour = theme::kBackground,
                                .face = draw::Face::bold,
                                .align = draw::Align::centre,
                                .max_width_px = 230.0};
    std::string last_name;
    for (const track::Corner& corner : track_.corners()) {
      const std::string label = corner.name == last_name ? corner.short_label() : corner.label();
      last_name = corner.name;
      const geo::Pose apex = track_.pose_at(corner.apex_s_m);
      const Vec2 outwards = corner.turns_left ? geo::right_of(apex.forward) : geo::left_of(apex.forward);
      const draw::Rect box = place(apex.position, outwards, draw::text_size(label, style).width + 14.0, true);
      canvas_.fill(box, theme::kText, box.height / 2.0);
      draw::text(canvas_, label, box.centre(), style);
    }
  }

  void paint_words(const std::string& words, const geo::Pose& at, draw::Colour colour) {
    const draw::TextStyle style{
        .size_px = 16.0, .colour = colour, .align = draw::Align::centre, .max_width_px = 230.0, .halo = true};
    const draw::Rect box =
        place(at.position, geo::left_of(at.forward), draw::text_size(words, style).width + 4.0, false);
    draw::text(canvas_, words, box.centre(), style);
  }

  void paint_names() {
    const auto middle = [&](const track::Section& part) { return track_.pose_at((part.from_m + part.to_m) / 2.0); };
    for (const auto& [name, section] : track_.straights()) paint_words(name, middle(section), theme::kText);
    for (const track::Section& tunnel : track_.tunnels()) paint_words("tunnel", middle(tunnel), theme::kDimText);
  }

  draw::Rect place(Vec2 anchor, Vec2 preferred, double width_px, bool with_leader) {
    const double road_px = half_road_px(anchor);
    const draw::Point from = page_.pixel(anchor);
    const draw::Rect box = labels_.place(from, {preferred.x, -preferred.y}, {0.0, 0.0, width_px, kMapLabelPx}, road_px);
    const Vec2 to_box{std::clamp(from.x, box.x + 8.0, box.right() - 8.0) - from.x,
                      std::clamp(from.y, box.y + 8.0, box.bottom() - 8.0) - from.y};
    const Vec2 start = geo::unit(to_box) * (road_px + 3.0);
    if (with_leader)
      canvas_.line({from.x + start.x, from.y + start.y}, {from.x + to_box.x, from.y + to_box.y}, theme::kDimText, 1.2);
    return box;
  }

  // Beside the lap by as much more as the lap is drawn wider.
  void paint_pit_lane(const track::PitLane& pit) {
    const std::vector<track::Station>& stations = pit.road.stations();
    std::vector<draw::Point> line;
    for (std::size_t i = 0; i < stations.size(); ++i) {
      const track::Place place = track_.locate(stations[i].position, pit.lap_stations[i]);
      const track::Station& lap = track_.station(place.station);
      const double most_m = lap.side(place.offset_m).edge_m + 2.0 * track::kPitLaneHalfWidthM;
      const double shift_m = std::clamp(place.offset_m, -most_m, most_m) * (widening_ - 1.0);
      line.push_back(page_.pixel(stations[i].position + geo::left_of(lap.forward) * shift_m));
      labels_.keep_clear(line.back(), 3.0);
    }
    canvas_.polyline(line, kMapPitLane, std::max(4.0, 2.0 * track::kPitLaneHalfWidthM * page_.px_per_m));
  }

  void paint_zones() {
    for (int i = 0; i < pieces(); ++i) {
      const track::Station& station = track_.station(i);
      if (station.tunnel) paint_across(i, 8.0, kMapTunnel);
      if (station.drs) paint_across(i, 7.0, kMapDrs);
    }
  }

  void paint_across(int index, double beyond_px, draw::Colour colour) {
    band(
        index, [&](const track::Station& at) { return at.left.edge_m + px_to_m(beyond_px); },
        [&](const track::Station& at) { return -at.right.edge_m - px_to_m(beyond_px); }, colour);
  }

  void paint_profile() {
    const double top = page_.size.height - page_.footer_px;
    draw_height_profile(canvas_, {kMapPaddingPx, top, page_.size.width - 2.0 * kMapPaddingPx, kMapProfilePx - 10.0},
                        height_profile_of(track_), 14.0);
  }

  double half_road_px(Vec2 near) const {
    if (!track_.has_road()) return kMapMinRoadPx;
    const track::Station& station = track_.station(track_.locate_anywhere(near).station);
    return std::max(station.left.edge_m, station.right.edge_m) * widening_ * page_.px_per_m;
  }

  void paint_caption(const MapCaption& caption) {
    const double width_px = page_.size.width - 2.0 * kMapPaddingPx;
    draw::text(canvas_, caption.title, {kMapPaddingPx, 52.0},
               {.size_px = 42.0, .face = draw::Face::display, .max_width_px = width_px});
    draw::text(canvas_, caption.facts, {kMapPaddingPx, 98.0},
               {.size_px = 20.0, .colour = theme::kDimText, .max_width_px = width_px});
    draw::text(canvas_, caption.credit, {kMapPaddingPx, page_.size.height - 26.0},
               {.size_px = 14.0, .colour = theme::kDimText, .max_width_px = width_px});
  }

  void paint_legend() {
    constexpr int kRampPx = 120;
    const double y = page_.size.height - 66.0;
    double x = kMapPaddingPx;
    const auto words = [&](const std::string& text, double gap_px) {
      x = draw::text(canvas_, text, {x, y}).right() + gap_px;
    };
    const auto key = [&](draw::Colour colour, const std::string& text) {
      canvas_.fill({x, y - 3.0, 22.0, 6.0}, colour);
      x += 30.0;
      words(text, 22.0);
    };
    for (std::size_t i = 0; i < std::min(plan_.sectors_s.size(), kMapSectorColours.size()); ++i) {
      key(kMapSectorColours[i], fmt::format("S{} {:.1f} s", i + 1, plan_.sectors_s[i]));
    }
    if (!track_.drs_zones().empty()) key(kMapDrs, "DRS");
    if (track_.pit_lane()) key(kMapPitLane, "Pit lane");
    words(fmt::format("Racing line: {:.0f}", geo::mps_to_kmh(slowest_mps_)), 8.0);
    for (int i = 0; i < kRampPx; ++i)
      canvas_.fill({std::round(x) + i, y - 3.0, 1.0, 6.0}, draw::speed_colour(i / (kRampPx - 1.0)));
    x += kRampPx + 8.0;
    words(fmt::format("{:.0f} km/h", geo::mps_to_kmh(fastest_mps_)), 0.0);
  }

  void paint_scale() {
    constexpr double kLongestBarPx = 220.0;
    const double bar_m = draw::round_length(kLongestBarPx / page_.px_per_m);
    const draw::Point end{page_.size.width - kMapPaddingPx, page_.size.height - 56.0};
    canvas_.fill({end.x - bar_m * page_.px_per_m, end.y, bar_m * page_.px_per_m, 3.0}, theme::kText);
    draw::text(canvas_, fmt::format("{:.0f} m, north up", bar_m), {end.x, end.y - 14.0}, {.align = draw::Align::right});
  }

  const track::Track& track_;
  const sim::Plan& plan_;
  MapPage page_;
  draw::Canvas canvas_;
  LabelPlacer labels_;
  double widening_ = 1.0;
  double slowest_mps_ = 0.0;
  double fastest_mps_ = 1.0;
};

}  // namespace

draw::Canvas course_map(const track::Track& track, const sim::Plan& plan, const MapCaption& caption) {
  return CourseMapPainter(track, plan).paint(caption);
}

}  // namespace ortholap::charts
