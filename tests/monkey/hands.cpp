#include "monkey/hands.hpp"

#include <array>

namespace ortholap::test {
namespace {

constexpr std::array kMenuKeys{SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,
                               SDL_SCANCODE_RIGHT,  SDL_SCANCODE_TAB,  SDL_SCANCODE_RETURN,
                               SDL_SCANCODE_ESCAPE, SDL_SCANCODE_END,  SDL_SCANCODE_HOME};
// None is a path or a server's address, so nothing outside the monkey's home is written or asked.
constexpr std::array kTexts{"a", "spa",  "43.7345,7.4215", "0,0",   "-85,180", "7",  "1e999", "-1",
                            " ", "鈴鹿", "서울",           "é\t\n", "<&\"'>",  "{}", "%s%n",  "شارع"};
constexpr std::array<SDL_Point, 6> kWindowSizes{
    {{640, 360}, {360, 640}, {844, 390}, {480, 360}, {801, 603}, {1280, 720}}};

// The game has one window, but makes it anew when the renderer changes.
SDL_Window* game_window() {
  for (Uint32 id = 1; id < 100'000; ++id) {
    if (SDL_Window* window = SDL_GetWindowFromID(id)) return window;
  }
  return nullptr;
}

void push(SDL_Event event) { SDL_PushEvent(&event); }

void push_key(SDL_Scancode key, bool down, int modifiers = KMOD_NONE) {
  push({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                .state = static_cast<Uint8>(down),
                .keysym = {key, SDL_GetKeyFromScancode(key), static_cast<Uint16>(modifiers)}}});
}

void push_motion(SDL_Point at) { push({.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}}); }

void push_button(int button, bool down, SDL_Point at) {
  push({.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                   .button = static_cast<Uint8>(button),
                   .state = static_cast<Uint8>(down),
                   .clicks = 1,
                   .x = at.x,
                   .y = at.y}});
}

}  // namespace

void Hands::act() {
  const int roll = below(100);
  if (roll < 20) return tap(any_of(kMenuKeys));
  if (roll < 25) return back_out();
  if (roll < 43) return choose_a_row();
  if (roll < 56) return tap(static_cast<SDL_Scancode>(SDL_SCANCODE_A + below(SDL_SCANCODE_UP - SDL_SCANCODE_A + 1)));
  if (roll < 59)
    return tap(static_cast<SDL_Scancode>(SDL_SCANCODE_A + below(26)), below(3) == 0 ? KMOD_SHIFT : KMOD_CTRL);
  if (roll < 63) return type();
  if (roll < 81) return use_mouse();
  if (roll < 85) return use_fingers();
  if (roll < 94) return use_pad();
  if (roll < 96) return disturb_window();
  if (roll < 97) return drop_file();
  if (roll < 99) return wait(below(20));
  drive();
}

void Hands::lap_to_the_left(const std::function<bool()>& done) {
  for (int frame = 0; !done(); ++frame) {
    push_key(SDL_SCANCODE_UP, true);
    push_key(SDL_SCANCODE_LEFT, frame % 8 < 4);
    next_frame_();
  }
  push_key(SDL_SCANCODE_UP, false);
  push_key(SDL_SCANCODE_LEFT, false);
}

void Hands::wait(int frames) {
  for (; frames > 0; --frames) next_frame_();
}

SDL_Point Hands::anywhere() {
  SDL_Point size{};
  SDL_GetWindowSize(game_window(), &size.x, &size.y);
  return {below(size.x + 20) - 10, below(size.y + 20) - 10};
}

// Now and then the next input comes in the same frame, as it does when a frame is slow.
void Hands::tap(SDL_Scancode key, int modifiers, int frames) {
  push_key(key, true, modifiers);
  if (below(4) != 0) wait(frames);
  push_key(key, false, modifiers);
}

void Hands::choose_a_row() {
  const SDL_Scancode way = below(2) == 0 ? SDL_SCANCODE_UP : SDL_SCANCODE_DOWN;
  for (int rows = below(10); rows > 0; --rows) tap(way, KMOD_NONE, 0);
  tap(SDL_SCANCODE_RETURN);
}

// A drive would otherwise take most of the time: this pauses it, and takes one of the last rows.
void Hands::back_out() {
  for (const SDL_Scancode key : {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_END, SDL_SCANCODE_UP}) tap(key);
  if (below(2) == 0) tap(SDL_SCANCODE_RETURN);
}

void Hands::type() {
  const char* text = any_of(kTexts);
  for (int times = below(10) == 0 ? 300 : 1; times > 0; --times) {
    SDL_Event event{.text = {.type = below(8) == 0 ? SDL_TEXTEDITING : SDL_TEXTINPUT}};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    push(event);
  }
  wait(1);
}

// Long enough, with the assists, for laps of the short course and the end of a race.
void Hands::drive() {
  push_key(SDL_SCANCODE_UP, true);
  for (int turns = below(40); turns > 0; --turns)
    tap(below(4) == 0 ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_LEFT, KMOD_NONE, 8);
  push_key(SDL_SCANCODE_UP, false);
}

void Hands::use_mouse() {
  SDL_Point at = anywhere();
  push_motion(at);
  if (below(5) == 0) {
    push({.wheel = {.type = SDL_MOUSEWHEEL, .y = below(7) - 3}});
  } else {
    const int button = below(8) == 0 ? 1 + below(5) : SDL_BUTTON_LEFT;
    push_button(button, true, at);
    for (int moves = below(4) == 0 ? 1 + below(4) : 0; moves > 0; --moves) {
      push_motion(at = anywhere());
      wait(1);
    }
    push_button(button, false, at);
  }
  wait(1);
}

void Hands::use_fingers() {
  const int fingers = 1 + below(3);
  for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP}) {
    for (int finger = 0; finger < fingers; ++finger)
      push({.tfinger = {
                .type = type, .touchId = 1, .fingerId = finger, .x = below(101) / 100.0F, .y = below(101) / 100.0F}});
    wait(1);
  }
}

void Hands::use_pad() {
  const int pads = SDL_NumJoysticks();
  if (pads <= 0 || (pads < 3 && below(20) == 0)) {
    SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MISC1,
                              0);
    return wait(2);
  }
  const int pad = below(pads);
  if (SDL_JoystickIsVirtual(pad) == SDL_FALSE) return;
  SDL_Joystick* joystick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad));
  if (below(25) == 0) {
    SDL_JoystickDetachVirtual(pad);
  } else if (below(3) == 0) {
    SDL_JoystickSetVirtualAxis(joystick, below(SDL_CONTROLLER_AXIS_MAX), static_cast<Sint16>(below(2) * dice_()));
  } else {
    const int button = below(SDL_CONTROLLER_BUTTON_MISC1);
    SDL_JoystickSetVirtualButton(joystick, button, SDL_PRESSED);
    wait(1);
    SDL_JoystickSetVirtualButton(joystick, button, SDL_RELEASED);
  }
  wait(1);
}

void Hands::disturb_window() {
  if (below(2) == 0) {
    push({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
  } else {
    const SDL_Point size = any_of(kWindowSizes);
    SDL_SetWindowSize(game_window(), size.x, size.y);
  }
  wait(1);
}

void Hands::drop_file() {
  push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(any_of(files_).c_str())}});
  wait(2);
}

}  // namespace ortholap::test
