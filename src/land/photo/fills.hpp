#pragma once

#include "land/photo/image.hpp"

// What servers send where they have no photo.
namespace ortholap::land {

// In red, in green and in blue.
bool is_near_colour(std::uint32_t a, std::uint32_t b, int tolerance);

struct Fill {
  bool flat = false;              // nine tenths of it are one or two colours
  bool like_placeholder = false;  // most of it is one pale grey, or black
};

Fill fill_of(const Image& image);
bool is_all_white(const Image& image);

// Makes transparent each large patch of white that reaches the edge, as a country's photos end at its border.
void clear_white_parts(Image& image);

}  // namespace ortholap::land
