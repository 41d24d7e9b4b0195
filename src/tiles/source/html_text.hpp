#pragma once

#include <string>
#include <string_view>

// The attribution in an MBTiles file, a PMTiles file or a TileJSON is HTML.
namespace ortholap::tiles {

std::string text_of_html(std::string_view html);  // as one line
std::string html_of_text(std::string_view text);

}  // namespace ortholap::tiles
