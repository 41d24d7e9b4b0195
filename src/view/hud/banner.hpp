#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "view/hud/pen.hpp"

namespace ortholap::view {

struct Message {
  std::string title;
  std::string detail;
  draw::Colour colour = draw::theme::kText;
  bool chequered = false;
};

// Bottom centre, behind the car: the one thing that the driver most needs to be told.
class Banner {
 public:
  void observe(const sim::World& world, std::span<const sim::Event> events);
  std::optional<Message> message(const Moment& moment, const HudInfo& info) const;
  void draw(const HudFrame& frame, const std::optional<Message>& shown);

 private:
  struct Voiding {
    sim::VoidReason reason = sim::VoidReason::none;
    double at_s = 0.0;
  };
  struct News {
    Voiding voiding;
    int final_position = 0;
    std::optional<double> damaged_at_s;
  };

  std::vector<News> news_;  // of each car
  Panel panel_;
};

}  // namespace ortholap::view
