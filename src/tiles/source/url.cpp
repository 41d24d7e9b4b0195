#include "tiles/source/url.hpp"

#include "io/text.hpp"

namespace ortholap::tiles {

bool is_http(std::string_view url) {
  const std::string start = io::ascii_lower(url.substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

std::string site_name(const Host& host) {
  const std::string& name = host.name;
  if (name.find_first_not_of("0123456789.") == std::string::npos) return name;
  // Enough labels for "example.co.uk", and no more: some services put the key in the first.
  constexpr std::size_t kShortestSite = 7;
  std::size_t dot = name.rfind('.');
  while (dot != std::string::npos && dot > 0) {
    dot = name.rfind('.', dot - 1);
    if (dot != std::string::npos && name.size() - dot > kShortestSite) return name.substr(dot + 1);
  }
  return name;
}

}  // namespace ortholap::tiles
