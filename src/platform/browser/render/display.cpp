#include "render/display.hpp"

#include <SDL.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <algorithm>
#include <optional>

#include "io/error.hpp"
#include "platform/browser/script.hpp"
#include "render/gl/gl_painter.hpp"

// In place of Emscripten's own, which SDL sizes the canvas by, so that the page may cap it.
double emscripten_get_device_pixel_ratio() { return emscripten::val::module_property("pixelRatio")().as<double>(); }

namespace ortholap::render {
namespace {

constexpr const char* kCanvas = "#canvas";

EMSCRIPTEN_WEBGL_CONTEXT_HANDLE make_webgl_context() {
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = wanted.depth = wanted.antialias = false;  // the scene has its own depth and samples
  wanted.enableExtensionsByDefault = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(kCanvas, &wanted);
  if (context == 0) throw io::WorkError("this browser offers no WebGL 2; turn it on, or use another browser");
  emscripten_webgl_make_context_current(context);
  return context;
}

void push_window_event(SDL_WindowEventID what) {
  SDL_Event event{.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(what)}};
  SDL_PushEvent(&event);
}

// SDL keeps the canvas's size. While the context is lost the game is paused, and its frames go nowhere.
class WebGlDisplay final : public Display {
 public:
  WebGlDisplay() : context_(make_webgl_context()) {
    emscripten_set_webglcontextlost_callback(kCanvas, this, false, [](int, const void*, void* display) {
      static_cast<WebGlDisplay*>(display)->painter_.reset();
      push_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
      return true;  // asks for it back
    });
    emscripten_set_webglcontextrestored_callback(kCanvas, nullptr, false, [](int, const void*, void*) {
      push_window_event(SDL_WINDOWEVENT_EXPOSED);
      return true;
    });
  }
  WebGlDisplay(const WebGlDisplay&) = delete;
  WebGlDisplay& operator=(const WebGlDisplay&) = delete;
  ~WebGlDisplay() override { emscripten_webgl_destroy_context(context_); }

  Renderer renderer() const override { return Renderer::gpu; }
  FrameCost cost() const override { return painter_ ? painter_->cost() : FrameCost{}; }

  draw::Size size() const override {
    draw::Size size;
    emscripten_get_canvas_element_size(kCanvas, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
  }

  draw::Canvas& begin_frame(std::span<const DrawList* const> pictures) override {
    try {
      if (!lost()) {
        unseen_.reset();
        if (!painter_) painter_.emplace(emscripten_webgl_get_proc_address);
        return painter_->begin(pictures, size());
      }
    } catch (const io::WorkError&) {
      if (!lost()) throw;
    }
    painter_.reset();
    return unseen_ && unseen_->size() == size() ? *unseen_ : unseen_.emplace(size());
  }

  void finish_frame() override {
    if (painter_) painter_->finish();
  }

  draw::Canvas capture() override { return painter_ ? painter_->read() : draw::Canvas(size()); }
  void present() override { finish_frame(); }

 private:
  bool lost() const { return emscripten_is_webgl_context_lost(context_); }

  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_;
  std::optional<GlPainter> painter_;
  std::optional<draw::Canvas> unseen_;
};

}  // namespace

std::unique_ptr<Display> open_display(WindowMaker make_window, Renderer /*renderer*/) {
  SDL_Window* window = make_window(0);
  if (window == nullptr) throw io::WorkError(SDL_GetError());
  // A phone may be narrower than a desktop's smallest window.
  SDL_SetWindowMinimumSize(window, 1, 1);
  platform::call_script("followCanvasSize", emscripten::val::module_property("canvas"));
  return std::make_unique<WebGlDisplay>();
}

}  // namespace ortholap::render
