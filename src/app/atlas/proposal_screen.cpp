#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "app/atlas/lap_offer.hpp"
#include "app/atlas/screens.hpp"
#include "course/route/proposals.hpp"

namespace ortholap::app {
namespace {

constexpr std::array kLapLengthsM{1000.0, 1500.0, 2000.0, 2500.0, 3000.0, 4000.0, 5000.0, 6000.0, 8000.0, 10'000.0};

class ProposalScreen final : public MapScreen {
 public:
  explicit ProposalScreen(DeskPtr desk) : MapScreen(std::move(desk)), place_(window().centre_place()) {}

 private:
  enum class Stage : std::uint8_t { loading, looking, done };

  struct Findings {
    int percent = 0;
    std::vector<course::OfferedLap> laps;
  };

  double length_m() const { return kLapLengthsM[length_]; }

  void start_again() {
    stage_ = Stage::loading;
    looker_.cancel();
    findings_.take();
    percent_ = 0;
    offer_ = {};
  }

  Caption caption() override {
    Caption made{fmt::format("A circuit of {:g} km", length_m() / 1000.0), offer_.figures(),
                 "Click the map to look somewhere else."};
    if (stage_ != Stage::done) {
      made.hint =
          stage_ == Stage::loading ? "Reading the streets." : fmt::format("Looking for the best laps: {}%", percent_);
    } else if (offer_.laps.empty()) {
      const std::string lack = lack_of_streets(place_);
      made.warnings.push_back(lack.empty()
                                  ? "These streets make no good lap of that length. Try another length or place."
                                  : lack + ". Go back, and click a route freehand.");
    }
    return made;
  }

  std::vector<CommandGroup> commands() override {
    const auto lengthen = [this](int step) {
      return only_if(length_ + step < kLapLengthsM.size(), [this, step] {
        length_ += step;
        start_again();
      });
    };
    const auto try_others = [this] {
      ++seed_;
      start_again();
    };
    return {{offer_.next_command(),
             {{"[", "Shorter", {"key:[", "pad:leftshoulder"}, lengthen(-1)}},
             {{"]", "Longer", {"key:]", "pad:rightshoulder"}, lengthen(1)}},
             key_command("O", "Others", "Look for three other laps.", try_others)},
            {offer_.take_command(desk_)}};
  }

  void click(geo::Wpos at, bool /*shift*/) override {
    place_ = at;
    start_again();
  }

  bool work(bool /*streets_changed*/) override {
    if (stage_ == Stage::done) return false;
    if (stage_ == Stage::looking) return take_findings();
    desk_->streets.want({{place_}}, course::proposal_reach_m(length_m()));
    if (desk_->streets.busy()) return false;
    looker_.post([this, network = desk_->streets.network(), place = place_, lap_m = length_m(), seed = seed_] {
      look(std::make_shared<course::CircuitProposer>(network, place, lap_m, seed), 0);
    });
    stage_ = Stage::looking;
    return true;
  }

  // In a job. It tells of the best laps so far at each tenth of the way.
  void look(const std::shared_ptr<course::CircuitProposer>& proposer, int told_percent) {
    const bool more = proposer->step();
    const int percent = more ? std::min(10 * static_cast<int>(10.0 * proposer->progress()), 90) : 100;
    if (percent != told_percent) findings_.put({percent, proposer->best()});
    if (more) looker_.post([this, proposer, percent] { look(proposer, percent); });
  }

  bool take_findings() {
    looker_.rethrow();
    std::vector<Findings> news = findings_.take();
    if (news.empty()) return false;
    const bool first = offer_.laps.empty();
    percent_ = news.back().percent;
    offer_.laps = std::move(news.back().laps);
    if (offer_.chosen >= offer_.laps.size()) offer_.chosen = 0;
    if (percent_ == 100) stage_ = Stage::done;
    if (first || stage_ == Stage::done) show(offer_.places());
    return true;
  }

  void draw_marks(MapPen& pen) override {
    offer_.draw(pen);
    pen.ring(window().pixel_of(place_), 9.0, draw::theme::kBlue);
  }

  geo::Wpos place_;
  std::size_t length_ = 4;
  std::uint64_t seed_ = 1;
  Stage stage_ = Stage::loading;
  int percent_ = 0;
  LapOffer offer_;
  jobs::Inbox<Findings> findings_;
  jobs::Group looker_{jobs::Priority::waiting};
};

}  // namespace

std::unique_ptr<Screen> make_proposal_screen(const DeskPtr& desk) { return std::make_unique<ProposalScreen>(desk); }

}  // namespace ortholap::app
