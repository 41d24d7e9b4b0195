#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ortholap::sim {

// Files and flags use the names. A new soft on a dry road is the tyre that a car's own figures describe.
enum class Compound : std::uint8_t { soft, medium, hard, intermediate, wet };
inline constexpr std::array<std::string_view, 5> kCompoundNames{"soft", "medium", "hard", "intermediate", "wet"};
inline constexpr std::array<Compound, 5> kCompounds{Compound::soft, Compound::medium, Compound::hard,
                                                    Compound::intermediate, Compound::wet};

constexpr bool is_slick(Compound compound) { return compound < Compound::intermediate; }

}  // namespace ortholap::sim
