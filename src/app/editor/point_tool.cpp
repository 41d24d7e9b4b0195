#include <algorithm>
#include <cmath>
#include <vector>

#include "app/editor/tool.hpp"

namespace ortholap::app {
namespace {

constexpr double kHandleGapReaches = 3.0;  // which leaves road to click between them
constexpr double kSoftReaches = 9.0;

class PointTool final : public EditTool {
 public:
  explicit PointTool(Workbench& bench) : bench_(bench) {}

  std::string hint() const override {
    if (span_end_) return "Delete takes out these points, and joins the road across.";
    return "Drag a point, or click the road to add one. Zoom in for more points and finer moves.";
  }

  CommandGroup commands() override {
    MapCommand soft = key_command("F", "Smooth", "The points near a dragged one follow it part of the way.",
                                  [this] { soft_ = !soft_; });
    soft.button.on = soft_;
    MapCommand range = key_command("B", "Several", "The next click selects all points as far as there. So does Shift.",
                                   only_if(selected().has_value(), [this] { extending_ = !extending_; }));
    range.button.on = extending_;
    return {erase_command("Delete", only_if(selected().has_value(), [this] { erase(); })), soft, range};
  }

  void click(geo::Wpos at, bool shift) override {
    const std::optional<int> handle = handle_at(at);
    const bool on_road = handle || bench_.is_on_road(at);
    span_end_.reset();
    if ((std::exchange(extending_, false) || shift) && on_road && selected()) {
      span_end_ = at;
    } else if (!on_road) {
      bench_.session.mark.reset();
    } else {
      const int nearest = handle.value_or(figure().point_near(at));
      const bool is_at_point = handle || geo::rough_distance_m(figure().place_of_point(nearest),
                                                               figure().place_at(figure().road_near(at).s_m)) < 2.5;
      if (!is_at_point) bench_.change(course::with_point_added(figure().course(), at));
      bench_.session.mark = figure().place_of_point(is_at_point ? nearest : figure().point_near(at));
    }
  }

  bool grab(geo::Wpos at) override {
    const std::optional<int> handle = handle_at(at);
    if (!handle && !bench_.is_on_road(at)) return false;
    held_ = handle.value_or(figure().point_near(at));
    span_end_.reset();
    return true;
  }

  std::optional<course::Course> dragged(geo::Wpos from, geo::Wpos to) override {
    const geo::Wpos place = figure().dragged(figure().course().centreline[held_], from, to);
    course::Course moved = course::with_point_moved(figure().course(), held_, place, soft_m());
    bench_.session.mark = place;
    return moved;
  }

  void draw(MapPen& pen, const CourseFigure& shown) const override {
    const bool dragging = &shown != &figure();
    const std::optional<int> pointed_at = bench_.cursor && !dragging ? handle_at(*bench_.cursor) : std::nullopt;
    if (pointed_at && soft_)
      shown.highlight(pen, shown.shape().arcs().at(*pointed_at) - soft_m(), 2.0 * soft_m(), draw::theme::kAccent);
    if (span_end_ && selected()) shown.highlight(pen, span(), draw::theme::kBlue);
    PixelLine dots;
    for (const int point : handles(shown)) dots.push_back(pen.window().pixel_of(shown.place_of_point(point)));
    pen.dots(dots, 4.0, draw::theme::kAccent);
    if (pointed_at) pen.dot(pen.window().pixel_of(shown.place_of_point(*pointed_at)), 6.5, draw::theme::kAccent);
    if (bench_.session.mark)
      pen.dot(pen.window().pixel_of(shown.place_of_point(shown.point_near(*bench_.session.mark))), 6.5,
              draw::theme::kBlue);
  }

 private:
  const CourseFigure& figure() const { return *bench_.figure; }
  double soft_m() const { return soft_ ? kSoftReaches * bench_.reach_m() : 0.0; }

  std::optional<int> selected() const {
    return bench_.session.mark ? std::optional(figure().point_near(*bench_.session.mark)) : std::nullopt;
  }

  course::PointSpan span() const {
    return figure().span_between(*selected(), span_end_ ? figure().point_near(*span_end_) : *selected());
  }

  // The points that are far enough apart on the screen to be told apart.
  std::vector<int> handles(const CourseFigure& of) const {
    const double gap_m = kHandleGapReaches * bench_.reach_m();
    const course::Ruler& arcs = of.shape().arcs();
    std::vector<int> points{0};
    for (int point = 1; point < of.point_count(); ++point) {
      if (arcs.at(point) - arcs.at(points.back()) >= gap_m && arcs.length() - arcs.at(point) >= gap_m)
        points.push_back(point);
    }
    if (!of.course().closed) points.push_back(of.point_count() - 1);
    return points;
  }

  std::optional<int> handle_at(geo::Wpos place) const {
    std::vector<int> points = handles(figure());
    if (selected()) points.push_back(*selected());
    std::optional<int> nearest;
    double nearest_px = bench_.reach_px;
    for (const int point : points) {
      const double apart_px = bench_.pixels_between(figure().place_of_point(point), place);
      if (apart_px > nearest_px) continue;
      nearest = point;
      nearest_px = apart_px;
    }
    return nearest;
  }

  void erase() {
    const course::PointSpan points = span();
    const int count = (points.last - points.first + figure().point_count()) % figure().point_count() + 1;
    bench_.change(course::without_points(figure().course(), points.first, count));
    bench_.session.mark.reset();
    span_end_.reset();
  }

  Workbench& bench_;
  bool soft_ = true;
  bool extending_ = false;
  std::optional<geo::Wpos> span_end_;  // from the session's mark
  int held_ = 0;
};

}  // namespace

std::unique_ptr<EditTool> make_point_tool(Workbench& bench) { return std::make_unique<PointTool>(bench); }

}  // namespace ortholap::app
