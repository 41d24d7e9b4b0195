#include <algorithm>
#include <cstddef>
#include <vector>

#include "app/editor/tool.hpp"

namespace ortholap::app {
namespace {

class LineTool final : public EditTool {
 public:
  explicit LineTool(Workbench& bench) : bench_(bench) {}

  std::string hint() const override {
    if (chosen_) return "Click the road where " + lines()[*chosen_].name + " should be.";
    return "Drag the finish or a sector line along the road, or click it and then its new place.";
  }

  CommandGroup commands() override {
    return {key_command("R", "Reverse", "Drive the course the other way.", [this] {
      chosen_.reset();
      bench_.change(course::reversed(bench_.figure->course()));
    })};
  }

  void click(geo::Wpos at, bool /*shift*/) override {
    const std::optional<std::size_t> line = std::exchange(chosen_, line_at(at));
    if (!bench_.is_on_road(at)) return;
    bench_.session.mark = at;
    if (line && !chosen_) bench_.change(course::with_line_moved(bench_.figure->course(), *line, at));
  }

  bool grab(geo::Wpos at) override {
    chosen_ = line_at(at);
    return chosen_.has_value();
  }

  std::optional<course::Course> dragged(geo::Wpos /*from*/, geo::Wpos to) override {
    return course::with_line_moved(bench_.figure->course(), *chosen_, to);
  }

  void drop() override { chosen_.reset(); }

  void draw(MapPen& pen, const CourseFigure& shown) const override {
    for (std::size_t i = 0; i < shown.course().sectors.size(); ++i) {
      const course::TimingLine& line = shown.course().sectors[i];
      const draw::Point at = pen.window().pixel_of(shown.place_of(line));
      pen.dot(at, i == chosen_ ? 8.0 : 5.5, i == chosen_ ? draw::theme::kBlue : draw::theme::kText);
      pen.tag(at, line.name, draw::theme::kBlue);
    }
  }

 private:
  const std::vector<course::TimingLine>& lines() const { return bench_.figure->course().sectors; }

  std::optional<std::size_t> line_at(geo::Wpos place) const {
    for (std::size_t i = lines().size(); i-- > 0;) {
      const double half_px = bench_.pixels_between(lines()[i].left, lines()[i].right) / 2.0;
      if (bench_.pixels_between(bench_.figure->place_of(lines()[i]), place) <= std::max(bench_.reach_px, half_px))
        return i;
    }
    return std::nullopt;
  }

  Workbench& bench_;
  std::optional<std::size_t> chosen_;
};

}  // namespace

std::unique_ptr<EditTool> make_line_tool(Workbench& bench) { return std::make_unique<LineTool>(bench); }

}  // namespace ortholap::app
