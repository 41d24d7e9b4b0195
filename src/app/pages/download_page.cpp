#include <fmt/format.h>

#include "app/menu/page.hpp"
#include "app/pages/course_facts.hpp"
#include "app/pages/pages.hpp"
#include "app/play/wording.hpp"
#include "land/streams.hpp"
#include "tiles/download.hpp"

namespace ortholap::app {
namespace {

constexpr double kProgressEveryS = 0.25;

std::vector<std::string> progress_notes(const tiles::DownloadProgress& progress) {
  const tiles::Tally& tally = progress.tally;
  if (progress.finished && !progress.problem.empty()) return {progress.problem};
  if (progress.finished)
    return {fmt::format("{} tiles are stored. This course now needs no network.", tally.downloaded + tally.cached)};
  std::string line = fmt::format("{} of {} tiles, {:.1f} MB", tally.done(), tally.total, tally.bytes / 1e6);
  if (const int left_s = static_cast<int>(progress.seconds_left); left_s > 0) {
    line += fmt::format(", {:.0f} kB/s, {} left", progress.bytes_per_s / 1e3, minutes_text(left_s));
  }
  return {line, progress.hold_up.empty() ? "You can stop at any time. What has come is kept." : progress.hold_up};
}

class DownloadPage final : public Page {
 public:
  DownloadPage(ScreenStack& screens, const GroundSources& sources, const course::Course& course,
               std::function<void()> drive)
      : Page(screens, "Store the ground", course.name),
        sources_(sources),
        area_(area_of(course)),
        course_(course),
        drive_(std::move(drive)),
        facts_(sources) {
    if (!drive_) begin();
  }

  bool update(double elapsed_s) override {
    since_shown_s_ += elapsed_s;
    if (facts_.update()) return true;
    if (!download_ || progress_.finished || since_shown_s_ < kProgressEveryS) return false;
    since_shown_s_ = 0.0;
    progress_ = download_->progress();
    return true;
  }

 private:
  void begin() {
    download_.reset();
    download_ = std::make_unique<tiles::CourseDownload>(sources_.imagery(), area_, land::decoders());
    progress_ = {};
  }

  std::vector<Row> rows() override {
    std::vector<Row> made;
    if (!download_) made.push_back({.label = "Store them first", .activate = [this] { begin(); }});
    if (drive_) {
      made.push_back(
          {.label = "Drive now", .help = "The ground is painted until its photos come.", .activate = drive_});
    } else {
      made.push_back({.label = progress_.finished ? "Done" : "Stop", .activate = [this] { screens_.close_top(); }});
    }
    if (progress_.finished && !progress_.problem.empty())
      made.push_back({.label = "Try again", .activate = [this] { begin(); }});
    return made;
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    if (!download_) {
      return draw_notes(
          menu, area, "These photos are slow",
          {"Their server takes seconds over each tile. Store the ground once, and it is sharp from the first lap."});
    }
    const bool failed = progress_.finished && !progress_.problem.empty();
    std::vector<std::string> notes = progress_notes(progress_);
    const tiles::ImageryStatus* status = progress_.finished && !failed ? facts_.ground(course_) : nullptr;
    if (status != nullptr && !status->hint.empty()) notes.push_back(status->hint);
    menu.bar({area.x, area.y, area.width, 10.0},
             static_cast<double>(progress_.tally.done()) / std::max(1, progress_.tally.total),
             failed               ? draw::theme::kRed
             : progress_.finished ? draw::theme::kGreen
                                  : draw::theme::kAccent);
    area.y += 24.0;
    draw_notes(menu, area, failed ? "Not stored" : progress_.finished ? "Ready" : "Storing", notes);
  }

  const GroundSources& sources_;
  tiles::Area area_;
  course::Course course_;
  std::function<void()> drive_;
  std::unique_ptr<tiles::CourseDownload> download_;
  tiles::DownloadProgress progress_;
  double since_shown_s_ = 0.0;
  CourseFacts facts_;
};

}  // namespace

std::unique_ptr<Screen> make_download_page(ScreenStack& screens, const GroundSources& sources,
                                           const course::Course& course, std::function<void()> drive) {
  return std::make_unique<DownloadPage>(screens, sources, course, std::move(drive));
}

}  // namespace ortholap::app
