#include <fmt/chrono.h>

#include <map>
#include <utility>

#include "app/menu/buttons.hpp"
#include "app/menu/question_page.hpp"
#include "app/pages/course_search.hpp"
#include "app/pages/pages.hpp"
#include "app/play/saved_replays.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "jobs/executor.hpp"
#include "jobs/inbox.hpp"
#include "laps/replay/replay_file.hpp"

namespace ortholap::app {
namespace {

class RenamePage final : public Page {
 public:
  RenamePage(ScreenStack& screens, SavedReplay& replay, std::string label)
      : Page(screens, "Rename", std::move(label)), replay_(replay), typed_(replay.title) {}

  bool wants_text() const override { return true; }

 private:
  std::vector<Row> rows() override {
    const auto rename = [this] {
      rename_replay(replay_, typed_);
      screens_.close_top();
    };
    return {{.label = "Name", .value = "Type a name", .activate = rename, .typed = &typed_},
            {.label = "Rename", .activate = rename}};
  }

  SavedReplay& replay_;
  std::string typed_;
};

class ReplaysPage final : public Page {
 public:
  ReplaysPage(ScreenStack& screens, const course::Catalogue& catalogue, Launcher& launcher,
              std::function<void(const std::string&)> watch)
      : Page(screens, "Replays"), catalogue_(catalogue), launcher_(launcher), watch_(std::move(watch)) {
    for (SavedReplay& saved : saved_replays()) {
      const int id = static_cast<int>(entries_.size());
      reading_.post([this, id, file = saved.file] { arrivals_.put(read(id, file)); });
      entries_.push_back({id, std::move(saved)});
    }
    list_.selected = entries_.empty() ? 0 : 1;
  }

  void take(const Input& input) override {
    if (buttons_.take(input)) return;
    if (input.pressed && is_any(input.name, {"key:F2", "pad:y"}) && selected() != nullptr) return rename(*selected());
    if (input.pressed && is_any(input.name, {"key:D", "pad:start"}) && selected() != nullptr)
      return screens_.hand_over(selected()->saved.file);
    Page::take(input);
  }

  bool update(double /*elapsed_s*/) override {
    std::vector<Reading> arrived = arrivals_.take();
    for (Reading& reading : arrived) readings_[reading.id] = std::move(reading);
    return !arrived.empty();
  }

 private:
  struct Entry {
    int id = 0;
    SavedReplay saved;
  };
  struct Reading {
    int id = 0;
    std::optional<ReplaySummary> summary;
    std::string problem;
  };

  static Reading read(int id, const std::filesystem::path& file) {
    try {
      return {id, summarise(laps::load_replay(file)), ""};
    } catch (const std::exception& error) {
      return {id, std::nullopt, error.what()};
    }
  }

  Entry* selected() {
    return list_.selected >= 1 && list_.selected <= static_cast<int>(entries_.size()) ? &entries_[list_.selected - 1]
                                                                                      : nullptr;
  }

  std::string course_of(const ReplaySummary& summary) const {
    const course::Course* course = course::course_named(catalogue_, summary.course_id);
    return course != nullptr && course->name == summary.course ? short_name(*course) : summary.course;
  }

  std::string label_of(const Entry& entry) {
    if (!entry.saved.title.empty()) return entry.saved.title;
    const std::optional<ReplaySummary>& summary = readings_[entry.id].summary;
    return summary ? course_of(*summary) : io::printable(entry.saved.file.stem().string());
  }

  static std::string date_of(const Entry& entry) {
    const std::tm saved = fmt::localtime(entry.saved.saved);
    return fmt::format("{} {:%b %Y, %H:%M}", saved.tm_mday, saved);
  }

  std::vector<Row> rows() override {
    if (entries_.empty()) return {{.label = "None saved yet", .activate = [this] { screens_.close_top(); }}};
    std::vector<Row> made;
    made.push_back({.label = "Open to", .value = racing_ ? "Race its lap" : "Watch", .adjust = [this](int) {
                      racing_ = !racing_;
                    }});
    for (Entry& entry : entries_) {
      const Reading& reading = readings_[entry.id];
      std::string detail = reading.problem.empty() ? "" : "Cannot be read  ·  ";
      if (reading.summary) {
        if (!entry.saved.title.empty()) detail += course_of(*reading.summary) + "  ·  ";
        detail += reading.summary->car->name + "  ·  ";
      }
      made.push_back({.label = label_of(entry),
                      .value = reading.summary ? reading.summary->time : "",
                      .activate = [this, &entry] { racing_ ? race(entry) : watch_(entry.saved.file.string()); },
                      .erase = [this, &entry] { ask_to_delete(entry); },
                      .detail = detail + date_of(entry)});
    }
    return made;
  }

  void race(const Entry& entry) {
    std::optional<ReplaySummary> summary = readings_[entry.id].summary;
    if (!summary) summary = summarise(laps::load_replay(entry.saved.file));
    if (summary->course_id.empty()) throw io::InputError("That is a free roam, with no lap to race; choose another");
    Request request = launcher_.draft();
    request.course = course::find_course(catalogue_, summary->course_id);
    request.ghost_file = entry.saved.file.string();
    request.car = summary->car;
    if (summary->wet) request.weather = sim::Weather::wet;
    request.start = sim::Start::flying;
    launcher_.start(request);
  }

  void rename(Entry& entry) { screens_.open(std::make_unique<RenamePage>(screens_, entry.saved, label_of(entry))); }

  void ask_to_delete(const Entry& entry) {
    const auto erase = [this, entry] {
      delete_replay(entry.saved);
      std::erase_if(entries_, [&](const Entry& each) { return each.id == entry.id; });
    };
    screens_.open(
        make_question_page(screens_, "Delete this replay?",
                           fmt::format("{}, of {}, goes. Your records stay.", label_of(entry), date_of(entry)), erase));
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    buttons_.clear();
    Entry* entry = selected();
    if (entry == nullptr) {
      return draw_notes(menu, area, "Keep a run",
                        {"Pause a drive, or finish a race, and choose Save the replay.",
                         "To race a friend's lap, drop their file on the window."});
    }
    const double height = menu.target_height(45.0);
    draw_actions(menu, {area.x, area.y, area.width, height}, *entry);
    area.y += height + 12.0;
    const Reading& reading = readings_[entry->id];
    std::vector<std::string> notes;
    if (const std::optional<ReplaySummary>& summary = reading.summary)
      notes = {fmt::format("{}: {}", summary->course, summary->kind), summary->car->name + "  ·  " + summary->time};
    if (!reading.problem.empty()) notes.push_back(reading.problem);
    notes.push_back("Saved on " + date_of(*entry));
    if (!screens_.downloads_files()) notes.back() += ", as " + io::printable(entry->saved.file.string(), 400);
    draw_notes(menu, area, label_of(*entry), notes);
  }

  void draw_actions(MenuCanvas& menu, draw::Rect area, Entry& entry) {
    constexpr double kGap = 8.0;
    const double width = (area.width + kGap) / (screens_.downloads_files() ? 5.0 : 4.0) - kGap;
    const auto box = [&](int place) { return draw::Rect{area.x + place * (width + kGap), area.y, width, area.height}; };
    // They act on what is selected when they are clicked, since the list may have changed since this drawing.
    const auto on_selected = [this](std::function<void(Entry&)> act) {
      return [this, act = std::move(act), id = selected()->id] {
        if (selected() != nullptr && selected()->id == id) act(*selected());
      };
    };
    buttons_.draw(menu, box(0), "", "Watch", [this, file = entry.saved.file.string()] { watch_(file); });
    buttons_.draw(menu, box(1), "", "Race its lap", on_selected([this](Entry& each) { race(each); }));
    buttons_.draw(menu, box(2), "F2", "Rename", on_selected([this](Entry& each) { rename(each); }));
    buttons_.draw(menu, box(3), "Del", "Delete", on_selected([this](Entry& each) { ask_to_delete(each); }));
    if (screens_.downloads_files())
      buttons_.draw(menu, box(4), "", "Download",
                    on_selected([this](Entry& each) { screens_.hand_over(each.saved.file); }));
  }

  const course::Catalogue& catalogue_;
  Launcher& launcher_;
  std::function<void(const std::string&)> watch_;
  std::vector<Entry> entries_;
  std::map<int, Reading> readings_;  // by id; empty until the file has been read
  bool racing_ = false;
  Buttons buttons_;
  jobs::Inbox<Reading> arrivals_;
  jobs::Group reading_{jobs::Priority::load};
};

}  // namespace

std::unique_ptr<Screen> make_replays_page(ScreenStack& screens, const course::Catalogue& catalogue, Launcher& launcher,
                                          std::function<void(const std::string& file)> watch) {
  return std::make_unique<ReplaysPage>(screens, catalogue, launcher, std::move(watch));
}

}  // namespace ortholap::app
