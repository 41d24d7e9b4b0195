#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "course/streets/street_network.hpp"

// The search for one leg of a route. A way is a street in one direction, as StreetNetwork::exits numbers them.
namespace ortholap::course {

inline constexpr int kOffStreet = -1;

// Distances run along the way, from where it starts.
struct Piece {
  int way = 0;
  double from_m = 0.0;
  double to_m = 0.0;
};

// One way of standing at a waypoint, with the best route to it. Several are kept for each waypoint, because which is
// best depends on where the route goes next.
struct Arrival {
  Vec2 point;
  int way = kOffStreet;
  double s_m = 0.0;
  double miss_m = 0.0;  // what it costs to stand here and not at the waypoint itself
  double cost_m = 0.0;  // of all the route so far, in metres of main road
  bool sure = false;    // a good road to go on from, so worth a long search when others are nearer
  std::shared_ptr<const Arrival> before;
  std::vector<Piece> pieces;  // from there; none for a straight line
};

using Arrivals = std::vector<std::shared_ptr<const Arrival>>;

// A* over ways, so that turns can cost, from all the arrivals at one waypoint at once.
class LegSearch {
 public:
  static constexpr std::size_t kMostOrigins = 16;

  // A circuit's first leg is found again last, so its old streets are free.
  struct Reopened {
    const Arrival* leg = nullptr;
    bool wanted = false;  // the leg at hand is another, which should leave them free
  };

  explicit LegSearch(const StreetNetwork& network);

  // The goals that can be reached without much more trouble than the first, each with its route; the cheapest first.
  Arrivals find(const Arrivals& origins, std::span<const Arrival> goals, Reopened reopened);

 private:
  using Origins = std::uint16_t;  // a bit for each

  struct Label {
    double cost_m = 0.0;  // at the way's end
    int before = 0;       // the label of the way before; negative where the leg starts
    int way = 0;
    int origin = 0;
  };
  struct Reached {
    double cost_m = 0.0;
    int label = 0;  // of the way before the goal's; negative where the leg starts on that
    int origin = -1;
    bool hopeless = false;
  };
  // What the search reads of each way, packed so that it stays in the processor's cache.
  struct Brief {
    struct Pair {
      float x = 0.0F;
      float y = 0.0F;
    };
    Pair end;
    Pair first_heading;
    Pair last_heading;
    float length_m = 0.0F;
    float cost_per_m = 0.0F;
    int junction = 0;  // at its end
    int first_onward = 0;
    int last_onward = 0;
  };
  // What the routes so far have done to a way.
  struct Use {
    Origins driven = 0;
    Origins crowded = 0;  // one runs right beside it
    bool has_goal = false;
    bool expanded = false;
    int label = -1;
  };

  const Street& street_of(int way) const { return network_.streets()[way / 2]; }

  void mark_routes();
  bool is_walled_off(const Arrival& goal) const;
  void settle_enough();
  double cost_per_metre(int way, int origin) const;
  bool repeats_route(const Piece& piece, int origin) const;
  void start_from(int origin, int way, double s_m, double cost_m);
  void reach_goals(int way, double from_m, double cost_m, int label, int origin);
  void push(const Label& label);
  void expand(int label);
  std::vector<Piece> pieces_to(const Arrival& goal, const Reached& reached) const;
  bool doubles_back(std::vector<Piece> pieces) const;

  const StreetNetwork& network_;
  std::vector<Brief> briefs_;
  std::vector<int> onward_;  // each junction's exits in turn
  std::vector<Use> uses_;
  std::vector<Origins> passed_;  // for each junction

  // Of the search at hand.
  const Arrivals* origins_ = nullptr;
  std::span<const Arrival> goals_;
  Reopened reopened_;
  double goal_spread_m_ = 0.0;
  std::vector<Label> labels_;
  std::vector<Reached> reached_;
  double first_reached_m_ = 0.0;
  double enough_m_ = 0.0;  // the search ends once all that is left costs more
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open_;
};

}  // namespace ortholap::course
