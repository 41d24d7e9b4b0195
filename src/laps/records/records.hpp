#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "laps/records/medals.hpp"
#include "laps/trace.hpp"

namespace ortholap::laps {

// Each of these has its own record on every course.
struct RecordClass {
  std::string car = "f1";  // from record_name
  sim::Assists assists = sim::Assists::off;
  bool autopilot = false;
  bool wet = false;
};

// A shipped car's id. Any other car's also holds a hash of its figures, so that a changed file starts afresh.
std::string record_name(const sim::CarSpec& car);

struct Record {
  std::int64_t lap_ms = 0;
  std::vector<std::int64_t> sectors_ms;  // the best of each, from any lap that could set a record
  double ideal_s = 0.0;                  // when it was last saved, so that a menu needs no plan; 0 without a road

  Medal medal() const { return medal_for(lap_ms, ideal_s); }
};

std::filesystem::path default_records_dir();

// False with cruise control, no track limits or changing weather, whose times compare with none.
bool can_set_records(const sim::Setup& setup);

// The best lap of this road from earlier physics or an earlier tracing. It is shown, and never competes.
struct EarlierBest {
  Record record;
  Trace trace;        // named "Old best"
  std::string label;  // "Old physics" or "Old tracing"
};

struct Bests {
  std::optional<Record> current;
  std::optional<EarlierBest> earlier;
};

// For a menu. With no records under its id, a course need not be laid out to ask for them.
bool has_records(const std::filesystem::path& dir, const std::string& course_id);
// Missing and unreadable files give nothing.
Bests peek_bests(const std::filesystem::path& dir, const Venue& venue, const RecordClass& of);

// Each layout of a course has its own, for each physics version.
std::filesystem::path record_path(const std::filesystem::path& dir, const Venue& venue, const RecordClass& of);

// The record of one course and class during a run. Saves happen on another thread, and merge with whatever another
// game has saved. Trouble with the files is never thrown: it comes back as messages.
class Records {
 public:
  Records(const std::filesystem::path& dir, const Venue& venue, const RecordClass& of, double ideal_s);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;
  ~Records();  // flushes

  const std::optional<Record>& record() const;
  const std::optional<EarlierBest>& earlier() const;
  // The ghost to beat: the record's lap, named "Best", or until there is one the earlier best's.
  const std::optional<Trace>& best_trace() const;

  // Any finished lap; those that cannot set a record are ignored. True when it is the new best.
  bool add(const Trace& trace);

  // Waits until all is saved, trying a failed save once more.
  void flush();
  std::vector<std::string> take_messages();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ortholap::laps
