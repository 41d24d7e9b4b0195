#include "platform/page.hpp"

namespace ortholap::platform {

bool has_page() { return false; }
void tell_page(const std::string& /*json*/) {}
std::vector<std::string> take_page_messages() { return {}; }
void answer_page(const std::function<std::string(const std::string&)>& /*answer*/) {}

}  // namespace ortholap::platform
