#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tiles/source/source.hpp"

namespace ortholap::tiles {

// A server that speaks as Photon does.
struct SearchService {
  std::string url;  // with {text}
  std::string credit;
};

// What sources.json says, and the user's file of the same name in the config folder.
struct SourceList {
  std::vector<Source> sources;                 // the best first
  std::vector<std::string> no_prefetch_hosts;  // each with its subdomains; "name.*" is that name under any ending
  SearchService place_search;
};

// Throws io::InputError, naming the file and the field.
SourceList load_source_list();

// The two steps of that, on text in memory. A user's new sources come first; one with a shipped id changes only the
// fields that it gives. `file` is for messages, and logos are found beside it.
SourceList parse_source_list(std::string_view text, const std::filesystem::path& file);
void extend_source_list(SourceList& list, std::string_view text, const std::filesystem::path& file);

const Source* find_source(const SourceList& list, std::string_view id);

bool forbids_prefetch(const SourceList& list, std::string_view host_name);

}  // namespace ortholap::tiles
