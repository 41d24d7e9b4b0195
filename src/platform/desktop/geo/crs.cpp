#include "geo/crs.hpp"

#include <fmt/format.h>
#include <proj.h>

#include <stdexcept>

namespace ortholap::geo {

struct Crs::Operation {
  using Handle = std::unique_ptr<PJ, decltype(&proj_destroy)>;
  std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context{proj_context_create(), proj_context_destroy};
  Handle to_wgs84{nullptr, proj_destroy};
  bool projected = false;
};

Crs::Crs(int epsg_code) : operation_(std::make_shared<Operation>()) {
  PJ_CONTEXT* context = operation_->context.get();
  proj_log_func(context, nullptr, [](void*, int, const char*) {});
  proj_context_set_enable_network(context, 0);
  const std::string name = fmt::format("EPSG:{}", epsg_code);
  const Operation::Handle source(proj_create(context, name.c_str()), proj_destroy);
  const Operation::Handle found(proj_create_crs_to_crs(context, name.c_str(), "EPSG:4326", nullptr), proj_destroy);
  // Files put east first, whatever order the register gives the axes.
  if (source && found) operation_->to_wgs84.reset(proj_normalize_for_visualization(context, found.get()));
  if (!operation_->to_wgs84) {
    throw std::invalid_argument(
        fmt::format("PROJ does not know {}, or lacks its database (proj-data); export the layer in EPSG:4326", name));
  }
  const PJ_TYPE type = proj_get_type(source.get());
  operation_->projected = type != PJ_TYPE_GEOGRAPHIC_2D_CRS && type != PJ_TYPE_GEOGRAPHIC_3D_CRS;
}

bool Crs::projected() const { return operation_->projected; }

Wpos Crs::to_wpos(double east, double north) const {
  const PJ_COORD result = proj_trans(operation_->to_wgs84.get(), PJ_FWD, proj_coord(east, north, 0.0, HUGE_VAL));
  return {result.v[1], result.v[0]};
}

}  // namespace ortholap::geo
