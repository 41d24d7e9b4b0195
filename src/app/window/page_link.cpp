#include "app/window/page_link.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/json.hpp"
#include "platform/page.hpp"

namespace ortholap::app {
namespace {

std::string message_text(const io::Json& message) {
  return message.dump(-1, ' ', false, io::Json::error_handler_t::replace);
}

void tell(const io::Json& message) { platform::tell_page(message_text(message)); }

}  // namespace

PageLink::PageLink(ScreenStack& screens, Settings& settings) : screens_(screens), settings_(settings) {
  settings.full_screen = false;  // a browser grants it only when the player asks
  screens.on_copy_text = [](const std::string& text) { tell({{"kind", "copy"}, {"text", text}}); };
  screens.on_download = [](const std::filesystem::path& file) {
    tell({{"kind", "download"}, {"path", file.string()}});
  };
  screens.on_pick_file = [] { tell({{"kind", "pick"}}); };
}

std::vector<Input> PageLink::poll(bool& touch) {
  using Kind = Input::Kind;
  std::vector<Input> inputs;
  for (const std::string& sent : platform::take_page_messages()) {
    const io::Json message = io::Json::parse(sent);
    const std::string kind = message.at("kind");
    const std::string text = message.value("text", "");
    if (kind == "text") inputs.push_back({.kind = Kind::text, .name = text});
    if (kind == "composition") inputs.push_back({.kind = Kind::composition, .name = text});
    if (kind == "file") inputs.push_back({.kind = Kind::dropped_file, .name = text});
    if (kind == "tilt") inputs.push_back({.kind = Kind::tilt, .level = message.at("level")});
    if (kind == "key") {
      inputs.push_back({.kind = Kind::change, .name = "key:" + text, .level = 1.0, .pressed = true});
      inputs.push_back({.kind = Kind::change, .name = "key:" + text});
    }
    if (kind == "notice") screens_.notify(text);
    if (kind == "site") settings_.site = text;
    if (kind == "full_screen") settings_.full_screen = message.at("on");
    if (kind == "tilt_steering") settings_.tilt_steering = message.at("on");
    if (kind == "touch") touch = message.at("on");
    if (message.contains("on")) {
      inputs.push_back({.kind = Kind::exposed});
      told_.clear();
    }
  }
  return inputs;
}

void PageLink::show_state(const std::optional<draw::Rect>& field) {
  const Screen& top = screens_.top();
  const Spoken spoken = top.spoken();
  std::string state =
      message_text({{"kind", "state"},
                    {"screen", spoken.title},
                    {"row", spoken.row},
                    {"notice", screens_.notice()},
                    {"typing", top.wants_text()},
                    {"field", field ? io::Json{field->x, field->y, field->width, field->height} : io::Json()},
                    {"full_screen", settings_.full_screen},
                    {"tilt_steering", settings_.tilt_steering}});
  if (state == told_) return;
  platform::tell_page(state);
  told_ = std::move(state);
}

void PageLink::show_address(const std::optional<std::string>& query, const std::string& title) {
  tell({{"kind", "address"}, {"query", query ? io::Json(*query) : io::Json()}, {"title", title}});
}

void PageLink::show_licences() { tell({{"kind", "licences"}}); }

}  // namespace ortholap::app
