#pragma once

#include <string>
#include <string_view>

#include "app/request/request.hpp"

namespace ortholap::app {

// The query that starts that drive, such as "?course=suzuka&car=kart". It leaves out all that names a file.
std::string query_of(const Request& request);
// The query after the address of the settings' site; with no site, the query alone.
std::string full_link(const Settings& settings, const std::string& query);

// Whether pasted text is a link to a drive.
bool is_link(std::string_view text);
// The drive that it names, under those settings. Throws io::InputError.
Request linked_request(std::string_view link, const Settings& settings, const course::Catalogue& catalogue);

// Makes it that day's challenge.
void set_daily(Request& request, const std::string& day, const course::Catalogue& catalogue);

}  // namespace ortholap::app
