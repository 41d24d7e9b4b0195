#include "app/editor/editor_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/atlas/screens.hpp"
#include "app/atlas/text_page.hpp"
#include "app/editor/assessor.hpp"
#include "app/editor/tool.hpp"
#include "course/file/course_file.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

struct ToolKind {
  const char* label;
  const char* help;
  std::unique_ptr<EditTool> (*make)(Workbench&);
};

constexpr std::array<ToolKind, 5> kTools{
    {{"Points", "Drag, add and delete the road's points.", make_point_tool},
     {"Width", "Set widths and banking.", make_width_tool},
     {"Lines", "Move the finish and the sector lines, or reverse the course.", make_line_tool},
     {"Corners", "Name and number the corners.", make_corner_tool},
     {"Nudge", "Move the whole course.", make_nudge_tool}}};

class EditorScreen final : public MapScreen {
 public:
  EditorScreen(DeskPtr desk, EditorSetup setup)
      : MapScreen(std::move(desk)),
        setup_(std::move(setup)),
        session_(*setup_.session),
        bench_{*desk_, session_},
        assessor_(setup_.car) {
    bench_.follow_session();
    choose_tool(session_.tool);
    if (setup_.shows_all) show_all();
  }

 private:
  const CourseFigure& shown() const { return preview_ ? *preview_ : *bench_.figure; }
  const std::vector<course::Fault>& faults() const { return assessor_.latest().faults; }
  void show_all() { show(session_.course().centreline); }

  void choose_tool(std::size_t index) {
    session_.tool = index;
    tool_ = kTools.at(index).make(bench_);
  }

  void click(geo::Wpos at, bool shift) override { tool_->click(at, shift); }
  bool grab(geo::Wpos at) override { return tool_->grab(at); }

  // Where the drag can go no further, the course stays as it last could.
  void drag(geo::Wpos from, geo::Wpos to) override {
    frames_at_rest_ = 0;
    try {
      if (std::optional<course::Course> course = tool_->dragged(from, to))
        preview_.emplace(std::make_shared<const course::Course>(std::move(*course)));
      desk_->refusal.reset();
    } catch (const io::InputError& error) {
      desk_->refusal = {to, error.what()};
    }
  }

  void drop(bool kept) override {
    if (preview_ && kept) bench_.change(preview_->course());
    preview_.reset();
    desk_->refusal.reset();
    tool_->drop();
  }

  bool work(bool /*streets_changed*/) override {
    desk_->streets.want({}, 0.0);
    bench_.reach_px = reach_px();
    bench_.cursor = cursor();
    // An assessment would hold up a drag, so it waits for the pointer to rest; without threads, for the drag to end.
    constexpr int kRestFrames = 6;
    frames_at_rest_ = std::min(frames_at_rest_ + 1, kRestFrames);
    const bool waits = preview_ && (frames_at_rest_ < kRestFrames || jobs::Executor::current().is_inline());
    return !waits && assessor_.update(shown().shared());
  }

  Caption caption() override {
    const Assessment& assessed = assessor_.latest();
    Caption made{session_.course().name, length_words(shown().timed_length_m()), tool_->hint()};
    if (assessed.ideal_lap_s) {
      made.figures += fmt::format("   Ideal {} {}", session_.course().closed ? "lap" : "run",
                                  io::format_lap_time(*assessed.ideal_lap_s));
    }
    made.figures += session_.is_saved() ? "   Saved" : session_.draft() ? "   Draft" : "";
    if (!faults().empty())
      made.warnings.push_back(faults().size() == 1
                                  ? faults()[0].sentence
                                  : fmt::format("{} problems. {}", faults().size(), faults()[0].sentence));
    return made;
  }

  CommandGroup tool_tabs() {
    CommandGroup tabs;
    for (std::size_t i = 0; i < kTools.size(); ++i) {
      Button& tab = tabs.emplace_back(key_command(std::to_string(i + 1), kTools[i].label, kTools[i].help,
                                                  [this, i] { choose_tool(i); }))
                        .button;
      tab.on = i == session_.tool;
      if (i == (session_.tool + 1) % kTools.size()) tab.inputs.emplace_back("pad:back");
    }
    return tabs;
  }

  std::vector<CommandGroup> commands() override {
    const auto step = [this](void (EditSession::*through)()) {
      return [this, through] {
        (session_.*through)();
        bench_.follow_session();
      };
    };
    MapCommand drive =
        key_command(kTestDriveKey, "Test drive", "From the cursor, or from where you last clicked the road.",
                    [this] { test_drive(); });
    drive.button.inputs.emplace_back("pad:leftstick");
    CommandGroup whole{chief_command("Race", "Save the course, and race 19 rivals on it.", [this] { race(); }),
                       undo_command(session_.can_undo(), step(&EditSession::undo)),
                       redo_command(session_.can_redo(), step(&EditSession::redo)),
                       drive,
                       {{"Ctrl+S", "Save", {"ctrl+s"}, only_if(!session_.is_saved(), [this] { save(); })},
                        "Among your courses, which every menu offers."}};
    if (!faults().empty())
      whole.push_back(key_command("W", "Problem", "Show the next problem.", [this] { show_next_fault(); }));
    return {tool_tabs(), tool_->commands(), whole};
  }

  CommandGroup rare_commands() override {
    const auto rename = [this] {
      ask_for_text(desk_->screens, "Rename", {{"Name", session_.course().name}},
                   [this](const auto& fields) { bench_.change(course::renamed(session_.course(), fields[0].text)); });
    };
    const auto close = [this] { desk_->screens.close_top(); };
    const course::Course& now = session_.course();
    const bool is_listed = is_users(desk_->catalogue(), session_.saved_id());
    return {key_command("F2", "Rename", "", rename),
            {{"Ctrl+E", "Save as a file", {"ctrl+e"}, [this] { save_as_file(desk_->screens, save()); }},
             "One file that holds all of it, to send to a friend."},
            {{"",
              now.street ? "Run-off in place of walls" : "Walls at the edges",
              {},
              [this] { bench_.change(course::with_walls(session_.course(), !session_.course().street)); }}},
            {{"",
              "Lay the pit lane anew",
              {},
              only_if(now.closed && (!now.pit_lane || !now.pit_lane->line.empty()),
                      [this] { bench_.change(course::with_pit_lane_laid_anew(session_.course())); })},
             "Beside the finish, if there is room."},
            key_command("Home", "Show all of it", "", [this] { show_all(); }),
            {{"",
              "Delete the draft",
              {},
              only_if(session_.draft().has_value(), [this, close] { delete_draft(desk_, *session_.draft(), close); })},
             "Lose the changes that have not been saved."},
            {{"", "Delete the course", {}, only_if(is_listed, [this, close] {
                delete_course(desk_, course::find_course(desk_->catalogue(), session_.saved_id()), close);
              })}}};
  }

  void show_next_fault() { show({faults()[next_fault_++ % faults().size()].place.value()}); }

  // Its file rounds its numbers, and records go by those.
  void list_as_stored(const course::Course& saved) {
    course::Course stored = course::parse_courses(course::course_text(saved), saved.name).front();
    stored.file = saved.file;
    std::vector<course::Course>& courses = desk_->catalogue().courses;
    const auto listed =
        std::find_if(courses.begin(), courses.end(), [&](const course::Course& one) { return one.id == saved.id; });
    (listed != courses.end() ? *listed : courses.emplace_back()) = std::move(stored);
  }

  course::Course save() {
    const bool was_saved = session_.is_saved();
    course::Course saved = session_.save();
    if (!was_saved) list_as_stored(saved);
    desk_->settings.course = saved.id;
    return saved;
  }

  void race() {
    const auto go = [this] { desk_->exits.race(save()); };
    const std::vector<course::Fault> found =
        assessor_.latest().course == session_.shared() ? faults() : faults_on_map(session_.course());
    if (found.empty()) return go();
    desk_->screens.open(
        make_rows_page(desk_->screens, "The course has a problem", "", [this, go, fault = found.front()] {
          const std::string& words = fault.sentence;
          const auto mend = [this, place = fault.place] {
            desk_->screens.close_top();
            show({place.value()});
          };
          return std::vector<Row>{{.label = "Mend it", .help = words, .activate = mend},
                                  {.label = "Race all the same", .help = words, .activate = go}};
        }));
  }

  void test_drive() {
    std::optional<geo::Wpos> from = cursor() ? cursor() : session_.mark;
    if (from) from = shown().place_at(shown().road_near(*from).s_m);
    setup_.test_drive(session_.course(), from);
  }

  void go_back() override {
    MapScreen::go_back();
    if (session_.draft()) desk_->screens.notify(kDraftKeptWords);
  }

  void draw_marks(MapPen& pen) override {
    const Assessment& assessed = assessor_.latest();
    if (!preview_) pen.stroke(pen.pixels_of(assessed.pit_lane, false), draw::theme::kBlue, 2.0);
    shown().draw_road(pen);
    if (!preview_ && window().metres_per_pixel() < 1.0) {
      for (const geo::Wpos slot : assessed.grid) {
        const draw::Point at = window().pixel_of(slot);
        pen.canvas().fill(draw::Rect{at.x, at.y, 0.0, 0.0}.inset(-pen.px(1.5)), draw::theme::kYellow);
      }
    }
    shown().draw_lines(pen);
    tool_->draw(pen, shown());
    for (const course::Fault& fault : faults()) {
      pen.warning(fault.place.value(), fault.sentence);
    }
  }

  EditorSetup setup_;
  EditSession& session_;
  Workbench bench_;
  std::unique_ptr<EditTool> tool_;
  std::optional<CourseFigure> preview_;  // of a drag
  int frames_at_rest_ = 0;               // of its pointer
  std::size_t next_fault_ = 0;
  Assessor assessor_;
};

}  // namespace

std::unique_ptr<Screen> make_editor_screen(const DeskPtr& desk, EditorSetup setup) {
  return std::make_unique<EditorScreen>(desk, std::move(setup));
}

}  // namespace ortholap::app
