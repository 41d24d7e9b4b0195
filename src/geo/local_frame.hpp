#pragma once

#include <memory>

#include "geo/vec2.hpp"
#include "geo/wpos.hpp"

namespace ortholap::geo {

class Stereographic;

// Flat metres round a place on Earth: a stereographic projection of the ellipsoid, true to 3 parts in a million
// within 20 km. Cheap to copy, and safe to use from any thread.
class LocalFrame {
 public:
  // Throws std::invalid_argument for a place that is not on Earth.
  explicit LocalFrame(Wpos origin);

  Vec2 to_local(Wpos place) const;
  Wpos to_wpos(Vec2 point) const;

  // The frame's y axis is true north only along its central meridian, so bearings depend on the place.
  Vec2 direction(Vec2 at, Heading heading) const;
  Heading heading(Vec2 at, Vec2 direction) const;

  // A frame that is true round `anchor`, and agrees there with this one on both the place and the directions.
  // Coordinates run on unbroken, so the simulation never learns that its frame has moved.
  LocalFrame moved_to(Vec2 anchor) const;

  Wpos origin() const { return origin_; }
  Vec2 anchor() const { return anchor_; }  // the origin's coordinates: (0, 0) until the frame is moved

 private:
  std::shared_ptr<const Stereographic> projection_;
  Wpos origin_;
  Vec2 anchor_;
  Vec2 east_{1.0, 0.0};  // true east at the anchor
};

// The frame to use for a car that may roam any distance: the home frame near home, and one that follows it beyond.
class RoamingFrame {
 public:
  explicit RoamingFrame(const LocalFrame& home) : home_(home), current_(home) {}

  void follow(Vec2 car);
  const LocalFrame& current() const { return current_; }

 private:
  LocalFrame home_;
  LocalFrame current_;
};

}  // namespace ortholap::geo
