#include "app/editor/tool.hpp"

namespace ortholap::app {
namespace {

constexpr double kNudgeM = 0.5;

class NudgeTool final : public EditTool {
 public:
  explicit NudgeTool(Workbench& bench) : bench_(bench) {}

  std::string hint() const override {
    return "Drag the road to move the whole course onto its photo, or step it half a metre at a time.";
  }

  CommandGroup commands() override {
    const auto step = [this](const std::string& key, const std::string& label, geo::Vec2 way) {
      return repeating(key_command(
          key, label, "", [this, way] { bench_.change(course::nudged(bench_.figure->course(), way * kNudgeM)); }));
    };
    return {step("J", "West", {-1.0, 0.0}), step("I", "North", {0.0, 1.0}), step("K", "South", {0.0, -1.0}),
            step("L", "East", {1.0, 0.0})};
  }

  void click(geo::Wpos at, bool /*shift*/) override {
    bench_.session.mark = bench_.is_on_road(at) ? std::optional(at) : std::nullopt;
  }
  bool grab(geo::Wpos at) override { return bench_.is_on_road(at); }

  std::optional<course::Course> dragged(geo::Wpos from, geo::Wpos to) override {
    const geo::LocalFrame& frame = bench_.figure->shape().frame();
    return course::nudged(bench_.figure->course(), frame.to_local(to) - frame.to_local(from));
  }

  void draw(MapPen& /*pen*/, const CourseFigure& /*shown*/) const override {}

 private:
  Workbench& bench_;
};

}  // namespace

std::unique_ptr<EditTool> make_nudge_tool(Workbench& bench) { return std::make_unique<NudgeTool>(bench); }

}  // namespace ortholap::app
