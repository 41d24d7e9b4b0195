#pragma once

#include <SDL.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

namespace ortholap::test {

// Random keys, text, mouse, fingers, pads and window events, through SDL's own queue.
class Hands {
 public:
  Hands(unsigned seed, std::vector<std::string> files_to_drop, std::function<void()> next_frame)
      : dice_(seed), files_(std::move(files_to_drop)), next_frame_(std::move(next_frame)) {}

  // One gesture, over one frame or several.
  void act();
  void choose_a_row();
  // Holds the throttle and taps the left key, which the assists make into laps of a ring.
  void lap_to_the_left(const std::function<bool()>& done);

 private:
  int below(int count) { return static_cast<int>(dice_() % count); }
  template <typename List>
  const auto& any_of(const List& list) {
    return list[dice_() % std::size(list)];
  }
  void wait(int frames);
  SDL_Point anywhere();

  void tap(SDL_Scancode key, int modifiers = KMOD_NONE, int frames = 1);
  void back_out();
  void type();
  void drive();
  void use_mouse();
  void use_fingers();
  void use_pad();
  void disturb_window();
  void drop_file();

  std::mt19937 dice_;
  std::vector<std::string> files_;
  std::function<void()> next_frame_;
};

}  // namespace ortholap::test
