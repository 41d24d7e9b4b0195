#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/setup.hpp"
#include "support/solo.hpp"

// Each parser, with what the programs go on to do with its result. The fuzzer and the tests both run these.
namespace ortholap::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
  std::string_view name;
  void (*run)(const std::string& bytes);  // may refuse them with std::invalid_argument
  Seeds (*seeds)();                       // inputs that it accepts
};

const std::vector<Target>& targets();
std::vector<Target> app_targets();
std::vector<Target> course_targets();
std::vector<Target> lap_targets();
std::vector<Target> link_targets();
std::vector<Target> log_targets();
std::vector<Target> map_targets();
std::vector<Target> season_targets();
std::vector<Target> tile_targets();

// False when the work refuses its input, as it may. Every exception that gets out is a fault.
bool accepted(const std::function<void()>& work);

// These throw std::runtime_error, which no target may.
void require(bool holds, const std::string& promise);
void require_accepted(const std::function<void()>& work);
void require_plain_text(std::string_view text);  // valid UTF-8, with no control character but the newline

// Sets up the run, and lets the autopilot drive a few ticks of it.
void drive_briefly(const sim::Setup& setup);

// Planning a longer road takes so long that the fuzzer would try little else.
inline constexpr double kLongestDrivenM = 3000.0;

}  // namespace ortholap::fuzz
