#pragma once

#include <cstdint>
#include <memory>

#include "view/paint/sheet.hpp"

namespace ortholap::view {

enum class Material : std::uint8_t { meadow, lawn, asphalt, gravel, paving };

std::uint32_t mean_colour(Material material);

// Covers `out` with that material as it lies on the sheet's part of the Earth.
void spread(Material material, const Sheet& sheet, Texture& out);
std::unique_ptr<Texture> swatch(Material material, const Sheet& sheet);

}  // namespace ortholap::view
