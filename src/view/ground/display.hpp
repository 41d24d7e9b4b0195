#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "draw/canvas.hpp"

struct SDL_Window;

namespace ortholap::view {

enum class Renderer : std::uint8_t { automatic, gpu, cpu };
inline constexpr std::array<std::string_view, 3> kRendererNames{"auto", "gpu", "cpu"};

struct GroundPlane;

// Where frames go, and the back end that draws their ground.
class Display {
 public:
  virtual ~Display() = default;

  virtual Renderer renderer() const = 0;
  virtual draw::Size size() const = 0;  // in real pixels; it follows the window

  // Starts a frame with that ground, or with the theme's background for null. Returns the canvas for all above it.
  virtual draw::Canvas& begin_frame(const GroundPlane* ground) = 0;
  // Does what drawing is left, so that present() only waits for the screen. Nothing more may be drawn after it.
  virtual void finish_frame() {}
  // The finished frame, opaque. Call it before present().
  virtual draw::Canvas capture() = 0;
  virtual void present() = 0;
};

// Throws io::WorkError. The window must outlive the display.
std::unique_ptr<Display> open_display(SDL_Window* window, Renderer renderer);
// Draws into memory, and needs no video driver.
std::unique_ptr<Display> open_memory_display(draw::Size size, Renderer renderer);

}  // namespace ortholap::view
