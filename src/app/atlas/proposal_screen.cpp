#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <utility>

#include "app/atlas/lap_offer.hpp"
#include "app/atlas/screens.hpp"
#include "course/route/proposals.hpp"

namespace ortholap::app {
namespace {

constexpr std::array kLapLengthsM{1000.0, 1500.0, 2000.0, 2500.0, 3000.0, 4000.0, 5000.0, 6000.0, 8000.0, 10'000.0};
constexpr auto kProposingPerFrame = std::chrono::milliseconds(8);

class ProposalScreen final : public MapScreen {
 public:
  explicit ProposalScreen(DeskPtr desk) : MapScreen(std::move(desk)), place_(window().centre_place()) {}

 private:
  enum class Stage : std::uint8_t { loading, looking, done };

  double length_m() const { return kLapLengthsM[length_]; }

  void start_again() {
    stage_ = Stage::loading;
    proposer_.reset();
    offer_ = {};
  }

  Caption caption() override {
    Caption made{fmt::format("A circuit of {:g} km", length_m() / 1000.0), offer_.figures(),
                 "Click the map to look somewhere else."};
    if (stage_ != Stage::done) {
      made.figures =
          proposer_ ? fmt::format("Looking for laps: {:.0f}%", 100.0 * proposer_->progress()) : "Reading the streets";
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
    if (stage_ == Stage::looking) {
      look();
      return true;
    }
    desk_->streets.want({{place_}}, course::proposal_reach_m(length_m()));
    if (desk_->streets.busy()) return false;
    proposer_.emplace(desk_->streets.network(), place_, length_m(), seed_);
    stage_ = Stage::looking;
    return true;
  }

  void look() {
    const auto until = std::chrono::steady_clock::now() + kProposingPerFrame;
    while (proposer_->step()) {
      if (std::chrono::steady_clock::now() > until) return;
    }
    offer_ = {proposer_->best()};
    proposer_.reset();
    stage_ = Stage::done;
    show(offer_.places());
  }

  void draw_marks(MapPen& pen) override {
    offer_.draw(pen);
    pen.ring(window().pixel_of(place_), 9.0, draw::theme::kBlue);
  }

  geo::Wpos place_;
  std::size_t length_ = 4;
  std::uint64_t seed_ = 1;
  Stage stage_ = Stage::loading;
  std::optional<course::CircuitProposer> proposer_;
  LapOffer offer_;
};

}  // namespace

std::unique_ptr<Screen> make_proposal_screen(const DeskPtr& desk) { return std::make_unique<ProposalScreen>(desk); }

}  // namespace ortholap::app
