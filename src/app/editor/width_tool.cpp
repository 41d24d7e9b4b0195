#include <fmt/format.h>

#include <cmath>

#include "app/editor/tool.hpp"

namespace ortholap::app {
namespace {

constexpr double kWidthStepM = 0.5;
constexpr double kBankingStepDeg = 1.0;

class WidthTool final : public EditTool {
 public:
  explicit WidthTool(Workbench& bench) : bench_(bench) {}

  std::string hint() const override {
    if (first_ && !last_) return "Now click where the stretch ends.";
    if (!last_)
      return fmt::format(
          "The road is {:g} m wide. Drag along it, or click both ends of a stretch, to change only that.",
          figure().course().width_m);
    return fmt::format(
        "This stretch of {} is {:.1f} m wide, with {:.0f}° of banking. Click beside the road to let it go.",
        length_words(figure().span_m(span())), width_m(), banking_deg());
  }

  CommandGroup commands() override {
    const auto widen = [this](double by_m) {
      return [this, by_m] {
        bench_.change(last_ ? course::with_width(figure().course(), span(),
                                                 kWidthStepM * std::round(width_m() / kWidthStepM) + by_m)
                            : course::widened(figure().course(), by_m));
      };
    };
    const auto bank = [this](double by_deg) {
      return only_if(last_.has_value(), [this, by_deg] {
        bench_.change(course::with_banking(figure().course(), span(), std::round(banking_deg()) + by_deg));
      });
    };
    return {repeating(key_command("[", "Narrow", "", widen(-kWidthStepM))),
            repeating(key_command("]", "Widen", "", widen(kWidthStepM))),
            repeating(key_command(",", "Flatten", "Less banking on the stretch.", bank(-kBankingStepDeg))),
            repeating(key_command(".", "Bank", "The stretch leans further into its bend.", bank(kBankingStepDeg)))};
  }

  void click(geo::Wpos at, bool /*shift*/) override {
    const bool on_road = bench_.is_on_road(at);
    if (on_road && first_ && !last_) {
      last_ = at;
      return;
    }
    bench_.session.mark = first_ = on_road ? std::optional(at) : std::nullopt;
    last_.reset();
  }

  bool grab(geo::Wpos at) override { return bench_.is_on_road(at); }

  std::optional<course::Course> dragged(geo::Wpos from, geo::Wpos to) override {
    bench_.session.mark = first_ = from;
    last_ = to;
    return std::nullopt;
  }

  void draw(MapPen& pen, const CourseFigure& shown) const override {
    const course::RoadShape& shape = shown.shape();
    const auto along_m = [&](double chord_m) { return shape.arcs().at(shape.chords().index_at(chord_m)); };
    if (first_) {
      const geo::Wpos end = last_.value_or(bench_.cursor.value_or(*first_));
      const course::PointSpan points = shown.span_between(shown.point_near(*first_), shown.point_near(end));
      shown.highlight(pen, points, draw::theme::kBlue);
      for (const int point : {points.first, points.last})
        pen.dot(pen.window().pixel_of(shown.place_of_point(point)), 6.0, draw::theme::kBlue);
    }
    for (const course::Stretch& stretch : shown.course().stretches) {
      const double s_m = along_m((stretch.from_m + stretch.to_m) / 2.0);
      const track::Station road = shape.curve().station_at(shape.wrap_m(s_m));
      const long banking_deg = std::lround(geo::rad_to_deg(road.banking_rad));
      pen.tag(pen.window().pixel_of(shown.place_at(s_m)),
              fmt::format("{:.1f} m", road.left.edge_m + road.right.edge_m) +
                  (banking_deg > 0 ? fmt::format(", {}°", banking_deg) : ""));
    }
  }

 private:
  const CourseFigure& figure() const { return *bench_.figure; }
  course::PointSpan span() const {
    return figure().span_between(figure().point_near(*first_), figure().point_near(*last_));
  }

  track::Station middle() const {
    const course::RoadShape& shape = figure().shape();
    return shape.curve().station_at(shape.wrap_m(shape.arcs().at(span().first) + figure().span_m(span()) / 2.0));
  }
  double width_m() const { return middle().left.edge_m + middle().right.edge_m; }
  double banking_deg() const { return geo::rad_to_deg(middle().banking_rad); }

  Workbench& bench_;
  // The ends of the stretch, as places, which an undo cannot outdate.
  std::optional<geo::Wpos> first_;
  std::optional<geo::Wpos> last_;
};

}  // namespace

std::unique_ptr<EditTool> make_width_tool(Workbench& bench) { return std::make_unique<WidthTool>(bench); }

}  // namespace ortholap::app
