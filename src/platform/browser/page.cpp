#include "platform/page.hpp"

#include <emscripten/bind.h>

#include <utility>

namespace ortholap::platform {
namespace {

std::vector<std::string> messages;
std::function<std::string(const std::string&)> answerer;

void send(std::string json) { messages.push_back(std::move(json)); }
std::string ask(const std::string& question) { return answerer ? answerer(question) : ""; }

EMSCRIPTEN_BINDINGS(page) {
  emscripten::function("send", &send);
  emscripten::function("ask", &ask);
}

}  // namespace

bool has_page() { return true; }

void tell_page(const std::string& json) { emscripten::val::module_property("onMessage")(json); }

std::vector<std::string> take_page_messages() { return std::exchange(messages, {}); }

void answer_page(const std::function<std::string(const std::string&)>& answer) { answerer = answer; }

}  // namespace ortholap::platform
