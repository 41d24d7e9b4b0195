#pragma once

#include <array>
#include <optional>
#include <set>

#include "app/input/controls.hpp"

namespace ortholap::app {

// Whose hands are on which keys and pads. One player has them all; two have a side of the keyboard and a pad each.
class Seats {
 public:
  explicit Seats(const Settings& settings) : settings_(settings), alone_(settings) {}
  Seats(const Seats&) = delete;
  Seats& operator=(const Seats&) = delete;
  ~Seats() = default;

  void take(const Input& input, draw::Size frame);
  void start_drive(int players);
  // Whenever another screen comes to the top: takes up changed settings, and forgets the press that closed a menu.
  void note_new_screen();
  void let_go(const std::string& input);

  int players() const { return players_; }
  Controls& alone() { return alone_; }
  Controls& of(int player) { return players_ == 1 ? alone_ : seats_[player].controls; }

  // What an input has just set off in the drive under way, and for whom.
  struct Press {
    Action action = Action::pause;
    std::optional<int> player;  // nothing: everyone
  };
  std::optional<Press> pressed(const Input& input) const;
  // The pad of one of two players. A lone pad is the second player's, which leaves the keyboard to the first.
  std::optional<int> pad_of(int player) const;
  int pad_count() const { return static_cast<int>(pads_.size()); }

 private:
  struct Seat {
    Settings settings;  // with this player's bindings and gears
    Controls controls{settings};
  };

  void seat_pads();
  bool reaches(const Input& input, int player) const;

  const Settings& settings_;
  Controls alone_;
  std::array<Seat, kMaxPlayers> seats_;
  int players_ = 1;
  std::set<int> pads_;
  // Once there are two. They hold for the drive, so that pulling one out does not hand over the other.
  std::optional<std::array<int, 2>> seated_pads_;
};

// The keys and buttons of one of two players: their own keys, and the usual pad. The first also has the mouse.
Bindings seat_bindings(const Settings& settings, int player);

}  // namespace ortholap::app
