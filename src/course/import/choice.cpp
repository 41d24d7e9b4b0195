// Which of a file's routes is the course.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "course/import/route.hpp"
#include "course/shape/arcs.hpp"
#include "course/shape/overlay.hpp"
#include "geo/quantile.hpp"

namespace ortholap::course {
namespace {

constexpr std::size_t kMaxCandidates = 16;
constexpr double kRivalShare = 0.5;  // a route with this share of the best one's claim makes the file ambiguous

// A circuit outweighs an access road three times its length, and a route with a fault outweighs nothing.
double claim(const Route& route) {
  return route.path.length_m() * (route.path.closed() ? 1.0 : 0.3) * (route.fault.empty() ? 1.0 : 0.01);
}

void find_fault(Route& route) {
  constexpr int kTooManyCrossings = 7;  // real circuits have one or two
  if (!route.fault.empty() || route.path.length_m() > kMaxLengthM) return;
  if (crossing_count(route.path, kTooManyCrossings) == kTooManyCrossings) {
    route.fault = "the line is too noisy or out of order: it keeps crossing itself";
  }
}

// Networks by the claim of their first route, each keeping its own order.
void rank(std::vector<Route>& routes) {
  std::map<int, double> claims;
  for (const Route& route : routes) claims.try_emplace(route.network, claim(route));
  std::stable_sort(routes.begin(), routes.end(), [&](const Route& a, const Route& b) {
    return std::pair(-claims[a.network], a.network) < std::pair(-claims[b.network], b.network);
  });
  if (routes.size() > kMaxCandidates) routes.erase(routes.begin() + kMaxCandidates, routes.end());
}

// How far apart two routes of about one length run. None when their lengths differ.
std::vector<double> separations_m(const Route& a, const Route& b, double length_share) {
  const bool alike =
      a.path.closed() == b.path.closed() && std::abs(a.path.length_m() / b.path.length_m() - 1.0) < length_share;
  if (!alike || a.path.length_m() > kMaxLengthM) return {};
  const Polyline even = a.path.resampled(5.0);
  return gaps_m(even, running_with(even, b.path));
}

// A file may hold one track twice: as a route and as a log, or as a line for each lap. Those are no rivals.
void group_copies(std::vector<Route>& routes) {
  for (std::size_t i = 0; i < routes.size(); ++i) {
    for (std::size_t j = routes.size() - 1; j > i; --j) {
      if (routes[i].network == routes[j].network) continue;
      const std::vector<double> gaps = separations_m(routes[i], routes[j], 0.03);
      if (gaps.empty() || geo::median(gaps) > 4.0 || geo::quantile(gaps, 0.9) > 8.0) continue;
      routes[j].network = routes[i].network;
      if (routes[j].laps > routes[i].laps) std::swap(routes[i], routes[j]);
    }
  }
}

// Two drawn rings, one inside the other and a road's width apart all the way round, are its edges.
std::optional<Route> between_edges(const Route& a, const Route& b) {
  const std::vector<double> gaps =
      a.path.closed() && a.network != b.network ? separations_m(a, b, 0.2) : std::vector<double>();
  const double width_m = geo::median(gaps);
  if (width_m < kMinWidthM || width_m > 30.0 || geo::quantile(gaps, 0.95) > 2.0 * width_m ||
      geo::quantile(gaps, 0.05) < width_m / 2.0)
    return std::nullopt;
  const auto rounded = [](const Polyline& path) { return path_through(samples_along_arcs(path), true); };
  const Polyline even = rounded(a.path).resampled(2.0);
  std::vector<Vec2> middle = matching_points(even, running_with(even, rounded(b.path)));
  for (int i = 0; i < even.size(); ++i) middle[i] = geo::mix(middle[i], even.point(i), 0.5);
  return Route{.path = Polyline(std::move(middle), true), .how = "midway between two edges", .width_m = width_m};
}

std::string summary(const Route& route) {
  std::string text = fmt::format("a {} of {:.0f} m", route.path.closed() ? "circuit" : "stage", route.path.length_m());
  if (!route.name.empty()) text += fmt::format(", \"{}\"", route.name);
  return route.how.empty() ? text : fmt::format("{} ({})", text, route.how);
}

std::string listing(const std::vector<Route>& routes) {
  std::string text;
  for (std::size_t i = 0; i < routes.size(); ++i) text += fmt::format("\n  --layout {}: {}", i + 1, summary(routes[i]));
  return text;
}

// Those that fit the length and the finish that the user gave, the likeliest first.
std::vector<const Route*> shortlist(const std::vector<Route>& routes, const geo::LocalFrame& frame,
                                    const ImportOptions& options) {
  constexpr double kAtFinishM = 60.0;
  constexpr double kLengthShare = 0.1;
  std::vector<const Route*> list;
  for (const Route& route : routes) {
    if (!options.finish || route.path.nearest(frame.to_local(*options.finish)).distance_m < kAtFinishM)
      list.push_back(&route);
  }
  if (list.empty()) list.push_back(&routes.front());
  if (!options.length_m) return list;
  const auto miss = [wanted_m = *options.length_m](const Route* route) {
    return std::abs(route->path.length_m() / wanted_m - 1.0);
  };
  const Route* nearest =
      *std::min_element(list.begin(), list.end(), [&](auto* a, auto* b) { return miss(a) < miss(b); });
  if (miss(nearest) <= kLengthShare) return {nearest};
  throw std::invalid_argument(fmt::format("no layout is near {:.0f} m long; add one of these to the command:{}",
                                          *options.length_m, listing(routes)));
}

const Route& likeliest(const std::vector<Route>& routes, const geo::LocalFrame& frame, const ImportOptions& options) {
  const std::vector<const Route*> list = shortlist(routes, frame, options);
  const Route& best = *list.front();
  if (!best.fault.empty()) {
    throw std::invalid_argument(
        fmt::format("{}; use a log from a better receiver, draw the track on a map, or insist on "
                    "one of these:{}",
                    best.fault, listing(routes)));
  }
  const auto rivals = [&](const Route* other) {
    return other->network != best.network && claim(*other) > kRivalShare * claim(best);
  };
  if (std::any_of(list.begin(), list.end(), rivals)) {
    throw std::invalid_argument(
        fmt::format("it is ambiguous: several separate lines could be the track; choose one of these candidates:{}",
                    listing(routes)));
  }
  return best;
}

}  // namespace

Route choose_route(std::vector<Route> routes, const geo::LocalFrame& frame, const ImportOptions& options,
                   std::vector<std::string>& notes) {
  if (routes.empty()) {
    throw std::invalid_argument(fmt::format(
        "no line in it covers {} m of road; give a drawn or a logged track, with its places in degrees", kMinLengthM));
  }
  rank(routes);
  for (Route& route : routes) find_fault(route);
  rank(routes);
  group_copies(routes);
  if (routes.size() == 2 && !options.layout) {
    if (auto middle = between_edges(routes[0], routes[1])) routes = {std::move(*middle)};
  }
  if (options.layout && (*options.layout < 1 || *options.layout > std::ssize(routes))) {
    throw std::invalid_argument(
        fmt::format("there is no layout {}; choose one of these:{}", *options.layout, listing(routes)));
  }
  const Route& chosen = options.layout ? routes[*options.layout - 1] : likeliest(routes, frame, options);
  if (chosen.path.length_m() > kMaxLengthM) {
    throw std::invalid_argument(
        fmt::format("the road is {:.0f} km long; keep it to {} km, with its points in driving order",
                    chosen.path.length_m() / 1000.0, kMaxLengthM / 1000.0));
  }
  notes.push_back(fmt::format("Found {}.", summary(chosen)));
  notes.insert(notes.end(), chosen.notes.begin(), chosen.notes.end());
  if (!chosen.fault.empty()) notes.push_back(fmt::format("Take care: {}.", chosen.fault));
  if (routes.size() > 1) {
    notes.push_back(fmt::format("That is layout {}. --layout N or --length M chooses another:{}",
                                &chosen - routes.data() + 1, listing(routes)));
  }
  return chosen;
}

}  // namespace ortholap::course
