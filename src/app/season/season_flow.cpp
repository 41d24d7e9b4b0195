#include "app/season/season_flow.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/menu/question_page.hpp"
#include "app/pages/choice_rows.hpp"
#include "app/season/season_tables.hpp"
#include "io/folders.hpp"

namespace ortholap::app {
namespace {

const char* noun_of(Span span) { return span == Span::season ? "season" : "weekend"; }

std::optional<season::Session> next_in(const season::Store& store) {
  return store.season() ? season::next_session(*store.season()) : std::nullopt;
}

// "Round 3 of 24"; empty when nothing is under way.
std::string progress_text(const season::Store& store) {
  const std::optional<season::Session> next = next_in(store);
  if (!next) return "";
  const std::vector<season::Round>& rounds = store.season()->rounds;
  return rounds.size() == 1 ? rounds.front().name : fmt::format("Round {} of {}", next->round + 1, rounds.size());
}

bool has_something_to_lose(const season::Store& store) {
  const std::optional<season::Session> next = next_in(store);
  if (!next) return false;
  const season::Round& first = store.season()->rounds.front();
  return store.has_race() || next->round > 0 || !first.qualifying.empty() || !first.sprint.empty();
}

}  // namespace

season::Store& SeasonFlow::store(Span span) {
  std::optional<season::Store>& slot = stores_.at(static_cast<std::size_t>(span));
  return slot ? *slot : slot.emplace(io::data_dir() / fmt::format("{}.json", noun_of(span)));
}

std::vector<std::string> SeasonFlow::take_messages() {
  std::vector<std::string> all;
  for (std::optional<season::Store>& slot : stores_) {
    if (!slot) continue;
    for (std::string& message : slot->take_messages()) all.push_back(std::move(message));
  }
  return all;
}

Row SeasonFlow::home_row() {
  Row row = link_row(host_.screens, "Weekend and season", "Qualify, race for points, and win a title.",
                     [this] { return menu_page(); });
  row.value = progress_text(store(Span::season));
  return row;
}

void SeasonFlow::reload() {
  save_race();
  race_.reset();
  for (const Span span : {Span::season, Span::weekend}) store(span).reload();
}

std::unique_ptr<Screen> SeasonFlow::menu_page() {
  reload();
  const auto rows = [this] {
    std::vector<Row> made;
    const bool weekend_first = next_in(store(Span::weekend)) && !next_in(store(Span::season));
    add_span_rows(made, weekend_first ? Span::weekend : Span::season);
    add_span_rows(made, weekend_first ? Span::season : Span::weekend);
    made.push_back(driver_row(host_.screens, host_.settings));
    return made;
  };
  return make_rows_page(host_.screens, "Weekend and season", "", rows, [this](MenuCanvas& menu, draw::Rect area) {
    if (const std::optional<season::Season>& kept = store(Span::season).season())
      return draw_drivers_table(menu, area, *kept);
    draw_notes(menu, area, "Race for a title",
               {"A weekend is practice, qualifying and a race, at one course.",
                "A season is a short cup, a real calendar or a list of your own, with points for drivers and teams.",
                "Both are saved as you go, even in the middle of a race."});
  });
}

void SeasonFlow::add_span_rows(std::vector<Row>& rows, Span span) {
  const season::Store& kept = store(span);
  const auto open = [this, span] { open_paddock(span, next_in(store(span)) ? "" : "Drivers"); };
  if (next_in(kept))
    rows.push_back(
        {.label = fmt::format("Continue the {}", noun_of(span)), .value = progress_text(kept), .activate = open});
  rows.push_back(link_row(host_.screens, fmt::format("New {}", noun_of(span)),
                          span == Span::season ? "A short cup, the calendar of a real year, or your own list."
                                               : "Practice, qualifying and a race at one course.",
                          [this, span] { return setup_page(span); }));
  if (span == Span::season && kept.season() && !next_in(kept))
    rows.push_back({.label = "Last season", .value = kept.season()->title, .activate = open});
}

std::unique_ptr<Screen> SeasonFlow::setup_page(Span span) {
  return make_setup_page(host_.screens, host_.choice(), host_.sources, span, [this, span](season::Season made) {
    const auto begin = [this, span, made = std::move(made)] {
      store(span).keep(made);
      open_paddock(span, "");
    };
    if (!has_something_to_lose(store(span))) return begin();
    host_.screens.open(make_question_page(
        host_.screens, "Start afresh?",
        fmt::format("The {} that is under way will be lost: {}.", noun_of(span), progress_text(store(span))), begin));
  });
}

void SeasonFlow::open_paddock(Span span, const std::string& tab) {
  save_race();
  race_.reset();
  playing_ = span;
  const auto skip_qualifying = [this] {
    prepare(season::Part::qualifying, std::nullopt,
            [this](const Request& /*request*/, const std::shared_ptr<Drive>& idle) {
              drive_rivals([this, idle] { end_qualifying(idle->world()); });
            });
  };
  host_.launcher.go_home();
  host_.screens.open(
      make_paddock_page(host_.screens, host_.choice(), host_.sources, store(span),
                        {[this](season::Part part, std::optional<sim::Compound> tyres) { drive(part, tyres); },
                         skip_qualifying, [this, span] { return setup_page(span); }},
                        tab));
}

}  // namespace ortholap::app
