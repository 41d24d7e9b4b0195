#include "course/route/leg_search.hpp"

#include <algorithm>
#include <limits>

namespace ortholap::course {
namespace {

constexpr double kBarred = std::numeric_limits<double>::infinity();
// Costs, in metres of main road.
constexpr double kTurnRoundM = 400.0;
constexpr double kJunctionAgainM = 300.0;  // the lap would touch or cross itself
constexpr double kDoubledTimes = 3.0;
constexpr double kCrowdedTimes = 4.0;
constexpr double kOtherGoalsM = 200.0;  // how much dearer than the first another goal may be
constexpr double kSureGoalM = 1500.0;
constexpr double kSureOtherWayM = 600.0;  // round a block
// Overrating the way still to go by this much makes the search several times quicker. Few streets cost less.
constexpr double kHaste = 1.15;

// 10 m for a right angle, and 170 m for a turn straight back.
double turn_cost_m(double cosine) {
  const double acuteness = std::max(0.0, -0.5 - cosine);
  return 10.0 * (1.0 - cosine) + 600.0 * acuteness * acuteness;
}

// Whether they share some road, in a way that the street has no room for.
bool pieces_clash(const Piece& a, const Piece& b, const Street& street) {
  constexpr double kSharedM = 0.5;
  if (a.way / 2 != b.way / 2 || (a.way != b.way && has_room_to_double_back(street.kind))) return false;
  const double length_m = street.path.length_m();
  const Piece alike = a.way == b.way ? b : Piece{a.way, length_m - b.to_m, length_m - b.from_m};
  return std::min(a.to_m, alike.to_m) - std::max(a.from_m, alike.from_m) > kSharedM;
}

}  // namespace

LegSearch::LegSearch(const StreetNetwork& network)
    : network_(network), uses_(2 * network.streets().size()), passed_(network.junction_count()) {
  const auto packed = [](Vec2 vector) {
    return Brief::Pair{static_cast<float>(vector.x), static_cast<float>(vector.y)};
  };
  std::vector<int> starts{0};
  for (int junction = 0; junction < network.junction_count(); ++junction) {
    onward_.insert(onward_.end(), network.exits(junction).begin(), network.exits(junction).end());
    starts.push_back(static_cast<int>(onward_.size()));
  }
  briefs_.reserve(uses_.size());
  for (const Street& street : network.streets()) {
    const auto length_m = static_cast<float>(street.path.length_m());
    const auto cost = static_cast<float>(reluctance(street.kind) * (street.pit_lane ? 2.0 : 1.0));
    briefs_.push_back({packed(street.path.points().back()), packed(street.first_heading), packed(street.last_heading),
                       length_m, cost, street.to, starts[street.to], starts[street.to + 1]});
    briefs_.push_back({packed(street.path.points().front()), packed(-street.last_heading),
                       packed(-street.first_heading), length_m, cost, street.from, starts[street.from],
                       starts[street.from + 1]});
  }
}

void LegSearch::mark_routes() {
  std::fill(uses_.begin(), uses_.end(), Use());
  std::fill(passed_.begin(), passed_.end(), Origins{0});
  const auto crowd = [&](std::size_t street, Origins bit) {
    uses_[2 * street].crowded |= bit;
    uses_[2 * street + 1].crowded |= bit;
  };
  for (std::size_t origin = 0; origin < origins_->size(); ++origin) {
    const auto bit = static_cast<Origins>(1U << origin);
    for (const Arrival* leg = (*origins_)[origin].get(); leg != nullptr; leg = leg->before.get()) {
      for (const Piece& piece : leg->pieces) {
        if (leg == reopened_.leg) {
          if (reopened_.wanted) crowd(piece.way / 2, bit);
          continue;
        }
        const Street& street = street_of(piece.way);
        if (piece.to_m > piece.from_m) uses_[piece.way].driven |= bit;
        if (&piece != &leg->pieces.back()) passed_[briefs_[piece.way].junction] |= bit;
        if (piece.to_m - piece.from_m < street.path.length_m() / 2.0) continue;
        for (const int twin : street.twins) crowd(twin, bit);
      }
    }
  }
  for (const Arrival& goal : goals_) uses_[goal.way].has_goal = true;
}

// Such a goal would have the whole map searched for it: the way out of a dead end, or a street that is driven already.
bool LegSearch::is_walled_off(const Arrival& goal) const {
  constexpr std::size_t kOpenJunctions = 30;
  const auto is_origin = [&](int way) {
    return std::any_of(origins_->begin(), origins_->end(),
                       [&](const auto& origin) { return origin->way / 2 == way / 2; });
  };
  const auto is_barred = [&](const Piece& piece) {
    for (int origin = 0; origin < std::ssize(*origins_); ++origin) {
      if (!repeats_route(piece, origin)) return false;
    }
    return true;
  };
  const auto is_joined = [&](const auto& origin) {
    return street_of(origin->way).island == street_of(goal.way).island;
  };
  if (is_origin(goal.way)) return false;
  if (std::none_of(origins_->begin(), origins_->end(), is_joined) || is_barred({goal.way, 0.0, goal.s_m})) return true;
  std::vector<int> junctions{briefs_[goal.way ^ 1].junction};
  for (std::size_t i = 0; i < junctions.size() && junctions.size() < kOpenJunctions; ++i) {
    for (const int way : network_.exits(junctions[i])) {
      if (is_origin(way)) return false;
      const bool is_new = std::find(junctions.begin(), junctions.end(), briefs_[way].junction) == junctions.end();
      if (is_new && way / 2 != goal.way / 2 && !is_barred({way ^ 1, 0.0, briefs_[way].length_m}))
        junctions.push_back(briefs_[way].junction);
    }
  }
  return junctions.size() < kOpenJunctions;
}

void LegSearch::settle_enough() {
  enough_m_ = -kBarred;
  bool lacks_sure = true;
  for (std::size_t i = 0; i < goals_.size(); ++i)
    lacks_sure = lacks_sure && !(goals_[i].sure && reached_[i].origin >= 0);
  const double sure_m = lacks_sure ? kSureGoalM : kSureOtherWayM;
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    if (reached_[i].hopeless) continue;
    const double worth_m = first_reached_m_ - goals_[i].miss_m + (goals_[i].sure ? sure_m : kOtherGoalsM);
    enough_m_ = std::max(enough_m_, reached_[i].origin >= 0 ? std::min(worth_m, reached_[i].cost_m) : worth_m);
  }
}

double LegSearch::cost_per_metre(int way, int origin) const {
  const auto has = [&](Origins origins) { return ((origins >> origin) & 1) != 0; };
  const double cost = briefs_[way].cost_per_m;
  if (has(uses_[way ^ 1].driven)) return cost * kDoubledTimes;
  return has(uses_[way].crowded) ? cost * kCrowdedTimes : cost;
}

bool LegSearch::repeats_route(const Piece& piece, int origin) const {
  if ((((uses_[piece.way].driven | uses_[piece.way ^ 1].driven) >> origin) & 1) == 0) return false;
  for (const Arrival* leg = (*origins_)[origin].get(); leg != nullptr; leg = leg->before.get()) {
    const auto clashes = [&](const Piece& other) { return pieces_clash(piece, other, street_of(piece.way)); };
    if (leg != reopened_.leg && std::any_of(leg->pieces.begin(), leg->pieces.end(), clashes)) return true;
  }
  return false;
}

void LegSearch::reach_goals(int way, double from_m, double cost_m, int label, int origin) {
  if (!uses_[way].has_goal) return;
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    const Arrival& goal = goals_[i];
    if (goal.way != way || goal.s_m < from_m || repeats_route({way, from_m, goal.s_m}, origin)) continue;
    const double total_m = cost_m + (goal.s_m - from_m) * cost_per_metre(way, origin);
    if (reached_[i].origin < 0 || total_m < reached_[i].cost_m) reached_[i] = {total_m, label, origin};
    first_reached_m_ = std::min(first_reached_m_, total_m + goal.miss_m);
  }
  settle_enough();
}

void LegSearch::push(const Label& label) {
  int& best = uses_[label.way].label;
  if (best >= 0 && (uses_[label.way].expanded || labels_[best].cost_m <= label.cost_m)) return;
  best = static_cast<int>(labels_.size());
  labels_.push_back(label);
  const double to_goal_m = geo::distance({briefs_[label.way].end.x, briefs_[label.way].end.y}, goals_.front().point);
  open_.emplace(label.cost_m + kHaste * std::max(0.0, to_goal_m - goal_spread_m_), best);
}

void LegSearch::start_from(int origin, int way, double s_m, double cost_m) {
  const double length_m = street_of(way).path.length_m();
  reach_goals(way, s_m, cost_m, -1, origin);
  if (!repeats_route({way, s_m, length_m}, origin))
    push({cost_m + (length_m - s_m) * cost_per_metre(way, origin), -1, way, origin});
}

void LegSearch::expand(int label) {
  const Label from = labels_[label];
  const Brief& brief = briefs_[from.way];
  const bool again = ((passed_[brief.junction] >> from.origin) & 1) != 0;
  uses_[from.way].expanded = true;
  for (int exit = brief.first_onward; exit < brief.last_onward; ++exit) {
    const int way = onward_[exit];
    if (way == (from.way ^ 1)) continue;
    const Brief& next = briefs_[way];
    const double cosine = brief.last_heading.x * next.first_heading.x + brief.last_heading.y * next.first_heading.y;
    const double cost_m = from.cost_m + (again ? kJunctionAgainM : 0.0) + turn_cost_m(cosine);
    reach_goals(way, 0.0, cost_m, label, from.origin);
    if (!repeats_route({way, 0.0, next.length_m}, from.origin))
      push({cost_m + next.length_m * cost_per_metre(way, from.origin), label, way, from.origin});
  }
}

std::vector<Piece> LegSearch::pieces_to(const Arrival& goal, const Reached& reached) const {
  std::vector<Piece> pieces{{goal.way, 0.0, goal.s_m}};
  for (int label = reached.label; label >= 0; label = labels_[label].before)
    pieces.push_back({labels_[label].way, 0.0, street_of(labels_[label].way).path.length_m()});
  std::reverse(pieces.begin(), pieces.end());
  const Arrival& origin = *(*origins_)[reached.origin];
  Piece& first = pieces.front();
  first.from_m = first.way == origin.way ? origin.s_m : street_of(first.way).path.length_m() - origin.s_m;
  return pieces;
}

// The search sees only the legs before, so a leg may go round a block to come back along itself.
bool LegSearch::doubles_back(std::vector<Piece> pieces) const {
  std::sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) { return a.way < b.way; });
  return std::adjacent_find(pieces.begin(), pieces.end(), [&](const Piece& a, const Piece& b) {
           return pieces_clash(a, b, street_of(a.way));
         }) != pieces.end();
}

Arrivals LegSearch::find(const Arrivals& origins, std::span<const Arrival> goals, Reopened reopened) {
  origins_ = &origins;
  goals_ = goals;
  reopened_ = reopened;
  labels_.clear();
  open_ = {};
  reached_.assign(goals.size(), {});
  first_reached_m_ = kBarred;
  goal_spread_m_ = 0.0;
  for (const Arrival& goal : goals)
    goal_spread_m_ = std::max(goal_spread_m_, geo::distance(goal.point, goals[0].point));
  mark_routes();
  for (std::size_t i = 0; i < goals.size(); ++i) reached_[i].hopeless = is_walled_off(goals[i]);
  settle_enough();

  for (int origin = 0; origin < std::ssize(origins); ++origin) {
    const Arrival& from = *origins[origin];
    const Street& street = street_of(from.way);
    const auto is_joined = [&](const Arrival& goal) { return street_of(goal.way).island == street.island; };
    if (std::none_of(goals.begin(), goals.end(), is_joined)) continue;
    start_from(origin, from.way, from.s_m, from.cost_m);
    if (has_room_to_double_back(street.kind))
      start_from(origin, from.way ^ 1, street.path.length_m() - from.s_m, from.cost_m + kTurnRoundM);
  }
  while (!open_.empty() && open_.top().first <= enough_m_) {
    const int label = open_.top().second;
    open_.pop();
    if (uses_[labels_[label].way].label == label) expand(label);
  }

  Arrivals arrivals;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (reached_[i].origin < 0) continue;
    Arrival arrival = goals[i];
    arrival.cost_m = reached_[i].cost_m + arrival.miss_m;
    arrival.before = origins[reached_[i].origin];
    arrival.pieces = pieces_to(arrival, reached_[i]);
    if (!doubles_back(arrival.pieces)) arrivals.push_back(std::make_shared<const Arrival>(std::move(arrival)));
  }
  std::stable_sort(arrivals.begin(), arrivals.end(),
                   [](const auto& a, const auto& b) { return a->cost_m < b->cost_m; });
  return arrivals;
}

}  // namespace ortholap::course
