#pragma once

#include <memory>

#include "app/input/input.hpp"
#include "app/play/presenter.hpp"

namespace ortholap::app {

// A run and its picture.
struct Show {
  std::shared_ptr<Run> run;
  std::shared_ptr<Presenter> presenter;
};

// Screens form a stack. The top one takes the input, and is drawn over the nearest show beneath it.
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

  virtual const Show* show() const { return nullptr; }
  virtual bool wants_text() const { return false; }
  virtual bool wants_pointer() const { return true; }
  virtual bool wants_every_key() const { return false; }  // even those that work on every screen
};

}  // namespace ortholap::app
