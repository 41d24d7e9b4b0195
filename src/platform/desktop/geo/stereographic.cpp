#include "geo/stereographic.hpp"

#include <fmt/format.h>
#include <proj.h>

#include <mutex>
#include <stdexcept>
#include <string>

namespace ortholap::geo {
namespace {

class ProjStereographic final : public Stereographic {
 public:
  explicit ProjStereographic(Wpos origin) {
    // At any log level it would complain of a missing proj.db, which we never need.
    proj_log_func(context_.get(), nullptr, [](void*, int, const char*) {});
    proj_context_set_enable_network(context_.get(), 0);
    const std::string definition =
        fmt::format("+proj=sterea +ellps=WGS84 +lat_0={:.12f} +lon_0={:.12f}", origin.lat_deg, origin.lng_deg);
    operation_.reset(proj_create(context_.get(), definition.c_str()));
    if (!operation_) throw std::runtime_error(fmt::format("PROJ refused \"{}\"; reinstall PROJ", definition));
  }

  Vec2 forward(Vec2 radians) const override { return apply(PJ_FWD, radians); }
  Vec2 inverse(Vec2 metres) const override { return apply(PJ_INV, metres); }

 private:
  Vec2 apply(PJ_DIRECTION direction, Vec2 point) const {
    const std::lock_guard lock(mutex_);  // a PJ keeps its error state inside
    const PJ_COORD result = proj_trans(operation_.get(), direction, proj_coord(point.x, point.y, 0.0, 0.0));
    return {result.v[0], result.v[1]};
  }

  std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context_{proj_context_create(), proj_context_destroy};
  std::unique_ptr<PJ, decltype(&proj_destroy)> operation_{nullptr, proj_destroy};
  mutable std::mutex mutex_;
};

}  // namespace

std::shared_ptr<const Stereographic> make_stereographic(Wpos origin) {
  return std::make_shared<const ProjStereographic>(origin);
}

}  // namespace ortholap::geo
