#pragma once

#include <SDL.h>

#include <memory>
#include <optional>
#include <vector>

#include "app/input/gestures.hpp"
#include "app/input/input.hpp"
#include "app/input/pads.hpp"
#include "render/display.hpp"

namespace ortholap::app {

// The game's window, and all input that comes through it.
class Window {
 public:
  // Throws io::WorkError when there is no screen.
  Window(draw::Size size, bool full_screen, render::Renderer renderer);

  render::Display& display() { return *display_; }
  double refresh_rate_hz() const;
  void set_full_screen(bool full_screen);
  double pixels_per_point() const;
  void set_typing(bool typing);                      // only then may an input method take the keys
  void place_candidates(draw::Rect caret_px) const;  // the input method's list
  void show_pointer(bool shown);

  // Looking for pads is slow, so it waits until the first frame is up.
  void start_pads() { pads_.emplace(); }
  std::optional<Pads>& pads() { return pads_; }

  std::vector<Input> poll();

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };

  SDL_Window* make_anew(draw::Size size, std::uint32_t flags);
  void translate(const SDL_Event& event, std::vector<Input>& inputs);
  void translate_finger(const SDL_TouchFingerEvent& event, std::vector<Input>& inputs);
  draw::Point in_pixels(int x, int y) const;

  Video video_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_;
  bool full_screen_;
  std::unique_ptr<render::Display> display_;
  std::optional<Pads> pads_;
  Gestures gestures_;
};

}  // namespace ortholap::app
