#include "tiles/queue/outlook.hpp"

namespace ortholap::tiles {
namespace {

constexpr double kSlowAnswerS = 1.0;   // at this, four connections no longer keep up with a fast car
constexpr double kSlowSilenceS = 2.5;  // room for a first lookup and handshake on a poor link
constexpr double kSoonS = 5.0;

}  // namespace

Outlook outlook_of(const Source& source, const HostHealth& health, bool stopped) {
  if (stopped) return {.hopeful = false, .status = "No photos from " + source.id + ": painted ground"};
  if (health.last == Verdict::throttled && (health.wait_s > 0.0 || health.setbacks > 1)) {
    return {.hopeful = health.wait_s <= kSoonS && health.setbacks <= 1,
            .status = source.id + " asks us to wait: photos will follow"};
  }
  if (health.setbacks > 0 && health.last != Verdict::throttled) {
    return {.hopeful = false,
            .status = health.last == Verdict::unreachable ? "No network: painted ground"
                                                          : source.id + " is not answering: painted ground"};
  }
  const bool untried = health.answer_s == 0.0;
  if (health.answer_s > kSlowAnswerS || health.silent_s > kSlowSilenceS) {
    return {.hopeful = health.silent_s <= kSoonS, .slow = true, .status = source.id + " is slow: photos as they come"};
  }
  return {.slow = source.slow && untried && health.silent_s > kSlowAnswerS};
}

}  // namespace ortholap::tiles
