#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tiles/image.hpp"
#include "tiles/net/http_client.hpp"
#include "tiles/source/source.hpp"
#include "tiles/store/record.hpp"

namespace ortholap::tiles {

enum class Verdict {
  photo,
  unchanged,
  missing,
  unusable,   // asking again would bring the same
  refused,    // stop using the source
  throttled,  // pause the host
  failed,     // this and the rest may pass: try again later
  timed_out,
  unreachable,
};

inline bool is_answer(Verdict verdict) { return verdict <= Verdict::missing; }
inline bool may_pass(Verdict verdict) { return verdict >= Verdict::throttled; }

struct Answer {
  Verdict verdict = Verdict::failed;
  std::string cause;                   // follows the source's name: "answered 500"
  std::shared_ptr<const Image> image;  // of a photo
  std::optional<Record> record;        // nothing when it must not be stored
  std::optional<double> retry_after_s;
};

// What a response means. It decodes the body of a 200, and does no I/O.
Answer judge(const HttpResponse& response, const Source& source, UnixTime now);

// A line for the player: the source, the cause and the remedy.
std::string explain(const Source& source, Verdict verdict, std::string_view cause);

}  // namespace ortholap::tiles
