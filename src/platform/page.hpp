#pragma once

#include <functional>
#include <string>
#include <vector>

// The web page round the game. On a desktop there is none: nothing is told, and no message comes.
namespace ortholap::platform {

bool has_page();
void tell_page(const std::string& json);
std::vector<std::string> take_page_messages();
// For what the page must know at once. It asks between two frames; an empty function stops the answers.
void answer_page(const std::function<std::string(const std::string& question)>& answer);

}  // namespace ortholap::platform
