#pragma once

#include "draw/shapes.hpp"

// The colours that the instruments, menus and charts share.
namespace ortholap::draw::theme {

inline constexpr Colour kBackground{0x0d1117};
inline constexpr Colour kPanel{0x10151d, 0.84};  // dark enough for white text over snow or desert
inline constexpr Colour kRaised{0x212a37};
inline constexpr Colour kText{0xf4f6f8};
inline constexpr Colour kDimText{0xa3adba};
inline constexpr Colour kAccent{0xff7a1a};
inline constexpr Colour kPurple{0xc065ff};
inline constexpr Colour kGreen{0x2fd672};
inline constexpr Colour kYellow{0xffd23f};
inline constexpr Colour kRed{0xff4545};
inline constexpr Colour kBlue{0x45b4ff};

}  // namespace ortholap::draw::theme
