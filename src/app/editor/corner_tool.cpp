#include <cstddef>
#include <stdexcept>
#include <vector>

#include "app/atlas/text_page.hpp"
#include "app/editor/tool.hpp"

namespace ortholap::app {
namespace {

class CornerTool final : public EditTool {
 public:
  explicit CornerTool(Workbench& bench) : bench_(bench) {}

  std::string hint() const override {
    return chosen() ? "Click it again to give it a name or another number."
                    : "Click a corner to choose it, or click the road to add one.";
  }

  CommandGroup commands() override {
    const auto erase = [this] {
      bench_.change(course::without_corner(stated(), *chosen()));
      bench_.session.mark.reset();
    };
    return {key_command("N", "Name", "Name and number the chosen corner.",
                        only_if(chosen().has_value(), [this] { ask_name(*chosen()); })),
            erase_command("Delete", only_if(chosen().has_value(), erase)),
            key_command("O", "Renumber", "1, 2, 3 and so on, from the line.",
                        [this] { bench_.change(course::with_corners_renumbered(stated())); })};
  }

  void click(geo::Wpos at, bool /*shift*/) override {
    if (const std::optional<std::size_t> corner = corner_within(at, bench_.reach_m())) {
      if (corner == chosen()) return ask_name(*corner);
      bench_.session.mark = bench_.figure->place_at(stated().corners[*corner].s_m);
    } else if (bench_.is_on_road(at)) {
      bench_.change(course::with_corner_added(stated(), at));
      bench_.session.mark = bench_.figure->place_at(bench_.figure->road_near(at).s_m);
    } else {
      bench_.session.mark.reset();
    }
  }

  void draw(MapPen& pen, const CourseFigure& shown) const override {
    const std::vector<track::CornerDef>& corners = stated().corners;
    const std::optional<std::size_t> blue = chosen();
    for (std::size_t i = 0; i < corners.size(); ++i)
      pen.badge(pen.window().pixel_of(shown.place_at(corners[i].s_m)), corners[i].number,
                i == blue ? draw::theme::kBlue : draw::theme::kText);
    if (blue) pen.ring(pen.window().pixel_of(shown.place_at(corners[*blue].s_m)), 16.0, draw::theme::kBlue);
    for (const track::CornerDef& corner : corners)
      pen.tag(pen.window().pixel_of(shown.place_at(corner.s_m)), corner.name);
  }

 private:
  // The course with the corners that a driver is told; or as it is, while it cannot be laid out.
  const course::Course& stated() const {
    if (stated_from_ == bench_.session.shared()) return stated_;
    stated_from_ = bench_.session.shared();
    stated_ = *stated_from_;
    try {
      if (!course::has_numbered_corners(stated_))
        stated_ = course::with_corners_stated(stated_, course::make_site(stated_));
    } catch (const std::invalid_argument&) {
      stated_.corners.clear();
    }
    return stated_;
  }

  std::optional<std::size_t> corner_within(geo::Wpos place, double reach_m) const {
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < stated().corners.size(); ++i) {
      const double apart_m = geo::rough_distance_m(bench_.figure->place_at(stated().corners[i].s_m), place);
      if (apart_m > reach_m) continue;
      nearest = i;
      reach_m = apart_m;
    }
    return nearest;
  }

  std::optional<std::size_t> chosen() const {
    constexpr double kSamePlaceM = 4.0;
    return bench_.session.mark ? corner_within(*bench_.session.mark, kSamePlaceM) : std::nullopt;
  }

  void ask_name(std::size_t corner) {
    const track::CornerDef& now = stated().corners[corner];
    ask_for_text(bench_.desk.screens, "Corner " + now.number, {{"Name", now.name}, {"Number", now.number}},
                 [this, corner](const std::vector<TypedField>& fields) {
                   bench_.change(course::with_corner_named(stated(), corner, fields[1].text, fields[0].text));
                 });
  }

  Workbench& bench_;
  mutable std::shared_ptr<const course::Course> stated_from_;
  mutable course::Course stated_;
};

}  // namespace

std::unique_ptr<EditTool> make_corner_tool(Workbench& bench) { return std::make_unique<CornerTool>(bench); }

}  // namespace ortholap::app
