#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/input/input.hpp"
#include "draw/canvas.hpp"

namespace ortholap::render {
struct DrawList;
}

namespace ortholap::app {

struct ShownRun;

// What a screen reader is told.
struct Spoken {
  std::string title;
  std::string row;  // or whatever else is chosen
};

// Screens form a stack. The top one takes the input, and is drawn over the nearest run beneath it.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  virtual void take(const Input& input) = 0;
  // Once a frame. True when the picture has changed, though there was no input.
  virtual bool update(double /*elapsed_s*/) { return false; }
  virtual void draw(draw::Canvas& canvas) = 0;
  // The screens above it have closed.
  virtual void resume() {}

  virtual const ShownRun* shown_run() const { return nullptr; }
  // A picture of its own to be drawn over, such as a map, in place of any run. It lasts until the next call.
  virtual const render::DrawList* backdrop(draw::Size /*size*/) { return nullptr; }
  virtual Spoken spoken() const { return {}; }
  virtual bool defers_input() const { return false; }  // it goes to the next screen that does not
  virtual bool wants_text() const { return false; }
  virtual bool wants_pointer() const { return true; }
  virtual bool wants_every_key() const { return false; }  // even those that work on every screen
};

// Given to a screen that leads to another, so that it need not hold what that one uses.
using ScreenMaker = std::function<std::unique_ptr<Screen>()>;

}  // namespace ortholap::app
