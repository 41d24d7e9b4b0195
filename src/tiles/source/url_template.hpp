#pragma once

#include <string>
#include <string_view>

#include "tiles/source/source.hpp"

// A template may hold a key as typed, so no message here quotes one.
namespace ortholap::tiles {

inline constexpr std::size_t kMaxTemplateBytes = 4000;

// Throws io::InputError unless it is an http or https URL whose placeholders are known and name a tile.
void check_template(std::string_view url);

std::string tile_url(const Source& source, geo::TileId tile);

struct Host {
  std::string name;  // in lower case
  std::string port;
};

// With the first subdomain for {s}. Throws io::InputError.
Host host_of(const Source& source);

// The end of the host's name, such as "example.com".
std::string site_name(const Host& host);

// 16 hex digits that tell templates apart, and stay the same when only a key or a password changes.
std::string template_fingerprint(std::string_view url);

}  // namespace ortholap::tiles
