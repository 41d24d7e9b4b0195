#include "app/editor/course_figure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ortholap::app {
namespace {

constexpr double kPatchReachM = 150.0;  // within which a MercatorPatch is true to millimetres
constexpr draw::Colour kAsphalt{0x14181f, 0.62};

// Fills between the edges, a piece at a time, since cairo's cost grows with the box round a path.
void fill_between(MapPen& pen, const PixelLine& left, const PixelLine& right) {
  constexpr std::size_t kPiece = 16;
  cairo_set_antialias(pen.canvas().cairo(), CAIRO_ANTIALIAS_NONE);  // or the joints would show
  for (std::size_t first = 0; first + 1 < left.size(); first += kPiece) {
    const std::size_t last = std::min(first + kPiece, left.size() - 1);
    PixelLine outline;
    for (std::size_t i = first; i <= last; ++i) outline.push_back(left[i]);
    for (std::size_t i = last + 1; i-- > first;) outline.push_back(right[i]);
    if (!visible_parts(outline, pen.window().bounds().inset(-view::pixels_between(left[first], right[first]))).empty())
      pen.canvas().polygon(outline, kAsphalt);
  }
  cairo_set_antialias(pen.canvas().cairo(), CAIRO_ANTIALIAS_DEFAULT);
}

}  // namespace

CourseFigure::CourseFigure(std::shared_ptr<const course::Course> course)
    : course_(std::move(course)), shape_(*course_), road_(shape_.curve().even_road(0.0)) {
  std::optional<geo::MercatorPatch> patch;
  double patch_s_m = 0.0;
  ribs_.reserve(road_.stations().size());
  for (const track::Station& station : road_.stations()) {
    if (!patch || station.s_m > patch_s_m + kPatchReachM) {
      patch.emplace(shape_.frame(), station.position);
      patch_s_m = station.s_m;
    }
    const geo::MercatorPoint middle = patch->to_mercator(station.position);
    const auto step_to = [&](double offset_m) {
      const geo::MercatorPoint edge = patch->to_mercator(station.beside(offset_m));
      return geo::Vec2{edge.x - middle.x, edge.y - middle.y};
    };
    ribs_.push_back({middle, step_to(station.left.edge_m), step_to(-station.right.edge_m)});
  }
}

double CourseFigure::timed_length_m() const {
  if (course_->closed) return road_.length_m();
  return shape_.arcs().at(shape_.index_of(course_->sectors.back())) -
         shape_.arcs().at(shape_.index_of(course_->sectors.front()));
}

int CourseFigure::point_near(geo::Wpos place) const {
  return static_cast<int>(std::lround(shape_.arcs().index_at(road_near(place).s_m))) % point_count();
}

const track::Station& CourseFigure::road_near(geo::Wpos place) const {
  if (geo::rough_distance_m(place, course_->grid) > 2.0 * course::kMaxLengthM) return road_.station(0);
  return road_.station(road_.locate_anywhere(shape_.frame().to_local(place)).station);
}

bool CourseFigure::is_on_road(geo::Wpos place, double slack_m) const {
  const track::Station& road = road_near(place);
  return geo::rough_distance_m(shape_.frame().to_wpos(road.position), place) <= std::max(road.left.edge_m, slack_m);
}

geo::Wpos CourseFigure::place_at(double s_m) const {
  return shape_.frame().to_wpos(shape_.curve().station_at(shape_.wrap_m(s_m)).position);
}

geo::Wpos CourseFigure::place_of(const course::TimingLine& line) const {
  return place_at(shape_.arcs().at(shape_.index_of(line)));
}

geo::Wpos CourseFigure::dragged(geo::Wpos place, geo::Wpos from, geo::Wpos to) const {
  const geo::LocalFrame& frame = shape_.frame();
  return frame.to_wpos(frame.to_local(place) + frame.to_local(to) - frame.to_local(from));
}

course::PointSpan CourseFigure::span_between(int one, int other) const {
  const bool forwards = course_->closed ? span_m({one, other}) <= road_.length_m() / 2.0 : one <= other;
  return forwards ? course::PointSpan{one, other} : course::PointSpan{other, one};
}

double CourseFigure::span_m(course::PointSpan span) const {
  return shape_.arcs().at(span.last + (span.last < span.first ? point_count() : 0)) - shape_.arcs().at(span.first);
}

void CourseFigure::draw_road(MapPen& pen) const {
  const view::MapWindow& window = pen.window();
  constexpr double kLeastStepPx = 2.5;
  const auto stride = static_cast<std::size_t>(1.0 + kLeastStepPx * window.metres_per_pixel() / road_.spacing_m());
  PixelLine middle;
  PixelLine left;
  PixelLine right;
  const auto add = [&](const Rib& rib) {
    const draw::Point at = middle.emplace_back(window.pixel_of(rib.middle));
    left.push_back({at.x + rib.to_left.x * window.world_px(), at.y + rib.to_left.y * window.world_px()});
    right.push_back({at.x + rib.to_right.x * window.world_px(), at.y + rib.to_right.y * window.world_px()});
  };
  for (std::size_t i = 0; i < ribs_.size(); i += stride) add(ribs_[i]);
  add(course_->closed ? ribs_.front() : ribs_.back());
  if (course_->width_m / window.metres_per_pixel() < pen.px(4.0)) {
    pen.cased(middle, draw::theme::kText, 3.5);
  } else {
    fill_between(pen, left, right);
    for (const PixelLine* edge : {&left, &right}) pen.stroke(*edge, draw::theme::kText, 1.5);
  }
  pen.arrows(middle, draw::theme::kText);
}

void CourseFigure::draw_lines(MapPen& pen) const {
  for (std::size_t i = 0; i < course_->sectors.size(); ++i) {
    const course::TimingLine& line = course_->sectors[i];
    const bool chief = i + 1 == course_->sectors.size() || (i == 0 && !course_->closed);
    const draw::Point left = pen.window().pixel_of(line.left);
    const draw::Point right = pen.window().pixel_of(line.right);
    const draw::Point at{(left.x + right.x) / 2.0, (left.y + right.y) / 2.0};
    const geo::Vec2 half = geo::unit({right.x - left.x, right.y - left.y}) *
                           std::max(view::pixels_between(left, right) / 2.0, pen.px(10.0));
    const draw::Colour colour = chief ? draw::theme::kText : draw::theme::kBlue;
    pen.cased({{{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}}}, colour, chief ? 4.0 : 2.5);
    if (chief) pen.tag(at, line.name, colour);
  }
}

void CourseFigure::highlight(MapPen& pen, double from_m, double length_m, draw::Colour colour) const {
  PixelLine line;
  const int first = static_cast<int>(std::lround(from_m / road_.spacing_m()));
  const int count = static_cast<int>(std::lround(std::min(length_m, road_.length_m()) / road_.spacing_m()));
  for (int i = first; i <= first + count; ++i) line.push_back(pen.window().pixel_of(ribs_[road_.wrap_index(i)].middle));
  pen.stroke(line, colour, 4.0);
}

}  // namespace ortholap::app
