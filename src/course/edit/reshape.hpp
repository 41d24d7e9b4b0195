#pragma once

#include <functional>
#include <vector>

#include "course/edit/road_shape.hpp"

// What the edits share: all that a course pins to its road goes with that road.
namespace ortholap::course {

struct ShapePoint {
  Vec2 position;
  double old_index = 0.0;  // the part of the old road that it stands for. These rise
};

// The course with a road through those points, and more where they lie too far apart. Throws io::InputError when too
// little or too much road is left.
Course reshaped(const Course& course, const RoadShape& old, const std::vector<ShapePoint>& points);

// The course with its new centreline, and every distance moved to the index that `new_index` gives for its old one.
Course with_distances_moved(Course course, const RoadShape& old, const std::function<double(double)>& new_index);

// As one stretch or, where it runs past a circuit's first point, two.
void add_stretch(std::vector<Stretch>& stretches, Stretch stretch, const RoadShape& shape);

// The grid at the usual place for the course's start or finish line.
Course with_grid_at_line(Course course, const RoadShape& shape);

double rounded_to_cm(double metres);

}  // namespace ortholap::course
