#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/menu/page.hpp"
#include "app/pages/course_choice.hpp"
#include "app/request/ground_sources.hpp"
#include "season/store.hpp"

// The pages of weekends and seasons. Each has a file of its name.
namespace ortholap::app {

enum class Span : std::uint8_t { weekend, season };

std::unique_ptr<Screen> make_setup_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                        Span span, std::function<void(season::Season)> begin);
std::unique_ptr<Screen> make_own_list_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources);

struct PaddockExits {
  std::function<void(season::Part, std::optional<sim::Compound> tyres)> drive;
  std::function<void()> skip_qualifying;
  ScreenMaker another;  // weekend or season
};
// Between the parts of a season: what comes next, and how things stand. The store holds a season.
std::unique_ptr<Screen> make_paddock_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                          season::Store& store, PaddockExits exits, const std::string& first_tab);

}  // namespace ortholap::app
