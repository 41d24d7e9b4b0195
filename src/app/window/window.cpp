#include "app/window/window.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "app/settings/key_labels.hpp"
#include "io/error.hpp"
#include "io/folders.hpp"

namespace ortholap::app {
namespace {

constexpr draw::Size kSmallestWindow{360, 360};

[[noreturn]] void fail_to_open(std::string_view cause) {
  throw io::WorkError(fmt::format("no window could be opened: {}; run on a desktop, or add --headless", cause));
}

Input button_change(std::string name, bool down) {
  return {.kind = Input::Kind::change, .name = std::move(name), .level = down ? 1.0 : 0.0, .pressed = down};
}

Input pasted_text() {
  const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
  return {.kind = Input::Kind::text, .name = text.get()};
}

char shortcut_letter(const SDL_Keysym& key) {
  constexpr SDL_Keycode kPastLatin = 0x250;
  if (key.sym >= SDLK_a && key.sym <= SDLK_z) return static_cast<char>(key.sym);
  const bool on_a_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  // A Greek keyboard has its semicolon on Q, so the layout is judged by its A.
  const bool latin = SDL_GetKeyFromScancode(SDL_SCANCODE_A) < kPastLatin;
  return on_a_letter && !latin ? static_cast<char>('a' + key.scancode - SDL_SCANCODE_A) : '\0';
}

Input key_input(const SDL_KeyboardEvent& key) {
  const bool down = key.state == SDL_PRESSED;
  std::string name = key_at(key.keysym.scancode);
  Input input = key.repeat != 0 ? Input{.kind = Input::Kind::repeat, .name = std::move(name)}
                                : button_change(std::move(name), down);
  // Some systems report AltGr, which types, as Ctrl and Alt.
  input.command = down && (key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.keysym.mod & KMOD_ALT) == 0;
  input.shift = (key.keysym.mod & KMOD_SHIFT) != 0;
  input.letter = shortcut_letter(key.keysym);
  if (input.is_shortcut('q')) return {.kind = Input::Kind::quit};
  if (input.is_shortcut('v') || (down && input.shift && input.name == "key:Insert")) return pasted_text();
  return input;
}

std::string mouse_input(int button) {
  switch (button) {
    case SDL_BUTTON_LEFT: return "mouse:left";
    case SDL_BUTTON_MIDDLE: return "mouse:middle";
    case SDL_BUTTON_RIGHT: return "mouse:right";
    default: return fmt::format("mouse:button {}", button);
  }
}

}  // namespace

Window::Video::Video() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");  // or KDE turns off its effects for the whole desktop
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");                  // Gestures does this, and tells a tap from a drag
  SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");              // or a composition is cut at ten Japanese letters
  SDL_SetHint("SDL_IME_SHOW_UI", "1");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) fail_to_open(SDL_GetError());
  // With no desktop SDL falls back on a driver that shows nothing, and the player would wait for ever.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && !io::environment_variable("SDL_VIDEODRIVER")) {
    SDL_Quit();
    fail_to_open("there is no display");
  }
}

Window::Window(draw::Size size, bool full_screen, render::Renderer renderer)
    : window_(nullptr, SDL_DestroyWindow), full_screen_(full_screen) {
  display_ = render::open_display([this, size](std::uint32_t flags) { return make_anew(size, flags); }, renderer);
}

SDL_Window* Window::make_anew(draw::Size size, std::uint32_t flags) {
  const draw::Size smallest{std::min(size.width, kSmallestWindow.width), std::min(size.height, kSmallestWindow.height)};
  if (window_ && !full_screen_) SDL_GetWindowSize(window_.get(), &size.width, &size.height);
  window_.reset();
  flags |= SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (full_screen_ ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  window_.reset(
      SDL_CreateWindow("Ortholap", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height, flags));
  if (window_) SDL_SetWindowMinimumSize(window_.get(), smallest.width, smallest.height);
  return window_.get();
}

double Window::refresh_rate_hz() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return mode.refresh_rate >= 24 ? mode.refresh_rate : 60.0;  // 0 when the system does not say
}

void Window::set_full_screen(bool full_screen) {
  if (full_screen == full_screen_) return;
  full_screen_ = full_screen;
  SDL_SetWindowFullscreen(window_.get(), full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::set_typing(bool typing) {
  if (typing == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  typing ? SDL_StartTextInput() : SDL_StopTextInput();
}

void Window::place_candidates(draw::Rect caret_px) const {
  const auto points = [ratio = pixels_per_point()](double pixels) { return static_cast<int>(pixels / ratio); };
  SDL_Rect caret{points(caret_px.x), points(caret_px.y), points(caret_px.width), points(caret_px.height)};
  SDL_SetTextInputRect(&caret);
}

void Window::show_pointer(bool shown) { SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE); }

std::vector<Input> Window::poll() {
  std::vector<Input> inputs;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    translate(event, inputs);
    if (pads_) pads_->translate(event, inputs);
  }
  if (pads_) pads_->repeat(inputs);
  return inputs;
}

void Window::translate(const SDL_Event& event, std::vector<Input>& inputs) {
  using Kind = Input::Kind;
  // With SDL_MOUSE_TOUCH_EVENTS=1 the mouse plays a finger, which is how to try a phone's layout on a desktop.
  const bool from_mouse = event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEBUTTONUP;
  if (from_mouse && SDL_GetHintBoolean(SDL_HINT_MOUSE_TOUCH_EVENTS, SDL_FALSE) == SDL_TRUE) return;
  switch (event.type) {
    case SDL_QUIT: inputs.push_back({.kind = Kind::quit}); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: inputs.push_back(key_input(event.key)); break;
    case SDL_TEXTINPUT: inputs.push_back({.kind = Kind::text, .name = event.text.text}); break;
    case SDL_TEXTEDITING: inputs.push_back({.kind = Kind::composition, .name = event.edit.text}); break;
    case SDL_TEXTEDITING_EXT:
      inputs.push_back({.kind = Kind::composition, .name = event.editExt.text});
      SDL_free(event.editExt.text);
      break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: translate_finger(event.tfinger, inputs); break;
    case SDL_DROPFILE:
      inputs.push_back({.kind = Kind::dropped_file, .name = event.drop.file});
      SDL_free(event.drop.file);
      break;
    case SDL_DROPTEXT: SDL_free(event.drop.file); break;
    case SDL_MOUSEMOTION:
      inputs.push_back({.kind = Kind::pointer, .at = in_pixels(event.motion.x, event.motion.y)});
      break;
    case SDL_MOUSEWHEEL: inputs.push_back({.kind = Kind::wheel, .level = static_cast<double>(event.wheel.y)}); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      inputs.push_back(button_change(mouse_input(event.button.button), event.button.state == SDL_PRESSED));
      inputs.back().at = in_pixels(event.button.x, event.button.y);
      break;
    case SDL_KEYMAPCHANGED: inputs.push_back({.kind = Kind::exposed}); break;  // keys have other labels now
    case SDL_WINDOWEVENT:
      inputs.push_back({.kind = event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ? Kind::focus_lost : Kind::exposed});
      break;
    default: break;
  }
}

void Window::translate_finger(const SDL_TouchFingerEvent& event, std::vector<Input>& inputs) {
  // A laptop's touchpad reports fingers too, but they are not on the picture.
  if (event.touchId != SDL_MOUSE_TOUCHID && SDL_GetTouchDeviceType(event.touchId) != SDL_TOUCH_DEVICE_DIRECT) return;
  const draw::Size size = display_->size();
  const Input finger{.kind = Input::Kind::finger,
                     .level = event.type == SDL_FINGERUP ? 0.0 : 1.0,
                     .at = {static_cast<double>(event.x) * size.width, static_cast<double>(event.y) * size.height},
                     .finger = event.fingerId,
                     .touch_began = event.type == SDL_FINGERDOWN};
  inputs.push_back(finger);
  gestures_.take(finger, event.timestamp / 1000.0, pixels_per_point(), inputs);
}

double Window::pixels_per_point() const {
  int width = 1;
  SDL_GetWindowSize(window_.get(), &width, nullptr);
  return static_cast<double>(display_->size().width) / std::max(width, 1);
}

// On a HiDPI screen the pointer moves in points, which are larger than pixels.
draw::Point Window::in_pixels(int x, int y) const { return {x * pixels_per_point(), y * pixels_per_point()}; }

}  // namespace ortholap::app
