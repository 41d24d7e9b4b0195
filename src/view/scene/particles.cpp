#include "view/scene/particles.hpp"

#include <cmath>

#include "geo/units.hpp"
#include "view/scene/livery.hpp"
#include "view/scene/tyres.hpp"

namespace ortholap::view {
namespace {

constexpr std::size_t kMostParticles = 300;  // of each kind but spray
constexpr std::size_t kMostSpray = 600;      // a full grid's
constexpr int kTicksPerPuff = 4;
constexpr double kAirDragPerS = 3.0;
constexpr double kPuffScreenShare = 0.12;  // the most that a frame's puffs may cover, which bounds their cost
constexpr double kDustFromMps = 4.0;
constexpr double kBottomingFromMps = 78.0;  // downforce presses an F1 car's floor onto the road
constexpr draw::Colour kSpray{0xd3dde6, 0.5};
constexpr draw::Colour kSpark{0xffd98a};

}  // namespace

geo::Vec2 Particles::Particle::position_at(double age_s) const {
  return position + velocity_mps * ((1.0 - std::exp(-kAirDragPerS * age_s)) / kAirDragPerS);
}

double Particles::chance() { return static_cast<double>(random_()) / std::minstd_rand::max(); }

geo::Vec2 Particles::scatter(double most) {
  const double angle_rad = 2.0 * geo::kPi * chance();
  return geo::Vec2{std::cos(angle_rad), std::sin(angle_rad)} * (most * chance());
}

void Particles::emit(std::deque<Particle>& kind, Particle particle, double spread_mps, int count) {
  particle.born_s = now_s_;
  particle.station = station_;
  for (int i = 0; i < count; ++i) {
    Particle& born = kind.emplace_front(particle);
    born.velocity_mps += scatter(spread_mps);
    born.rise_mps *= 0.5 + chance();
    born.life_s *= 0.7 + 0.6 * chance();
    if (kind.size() > (&kind == &spray_ ? kMostSpray : kMostParticles)) kind.pop_back();
  }
}

void Particles::trail(const sim::World& world, const sim::Car& car) {
  const sim::CarSpec& spec = world.spec(static_cast<int>(&car - world.cars.data()));
  const geo::Vec2 velocity = car.body.velocity_mps;
  const double speed_mps = car.body.speed_mps();
  if (speed_mps < kDustFromMps || car.phase == sim::Phase::thrown) return;
  station_ = car.place.station;
  const double thickness = std::min(1.0, speed_mps / 20.0);
  const double sliding = sliding_share(car) * (1.0 - world.sky.wetness);  // wet tyres do not smoke
  for (const Tyre& tyre : rear_tyres(car, spec)) {
    if (tyre.on_loose_ground()) {
      const bool gravel = tyre.surface == track::Surface::gravel;
      const draw::Colour dust = gravel ? draw::Colour{0xe0cda6, 0.55} : draw::Colour{0xc2b688, 0.42};
      emit(puffs_,
           {tyre.position, velocity * 0.3, 1.0, 2.0 * spec.width_m,
            dust.faded(thickness * (1.0 - 0.8 * world.sky.wetness)), 1.1},
           6.0);
      emit(streaks_, {tyre.position, velocity * 0.4, 3.0, 0.05, {gravel ? 0x8a7654U : 0x3f6a26U}, 0.5}, 7.0);
    } else if (sliding > 0.5) {
      emit(puffs_, {tyre.position, velocity * 0.3, 0.8, spec.width_m, {0xeef0f2, 0.35 * sliding * thickness}, 0.9},
           2.5);
    }
    const bool bottoming = speed_mps > kBottomingFromMps || (tyre.surface == track::Surface::kerb && speed_mps > 45.0);
    const bool planked = spec.style == sim::BodyStyle::f1 || spec.style == sim::BodyStyle::f1_2026;
    if (planked && bottoming && chance() < 0.1) {
      emit(streaks_, {geo::mix(tyre.position, car.body.pose.position, 0.4), velocity * 0.9, 1.2, 0.025, kSpark, 0.28},
           5.0, 5);
    }
  }
}

void Particles::throw_spray(const sim::World& world, int car) {
  const sim::Car& driven = world.cars[car];
  const sim::CarSpec& spec = world.spec(car);
  const double thickness = world.sky.wetness * geo::ramp(driven.body.speed_mps(), kDustFromMps, 45.0);
  const bool in_tunnel = world.track().has_road() && world.track().station(driven.place.station).tunnel;
  if (thickness < 0.03 || in_tunnel || driven.phase == sim::Phase::thrown) return;
  station_ = driven.place.station;
  const geo::Vec2 tail = driven.body.pose.position - driven.body.pose.forward * (0.45 * spec.length_m);
  emit(spray_,
       {tail, driven.body.velocity_mps * 0.8, 0.9, (1.0 + 1.3 * thickness) * spec.width_m, kSpray.faded(thickness),
        0.75},
       3.0);
}

void Particles::burst(const sim::World& world, const sim::Event& event) {
  using Kind = sim::Event::Kind;
  if (event.car < 0) return;
  const sim::Body& body = world.cars[event.car].body;
  station_ = world.cars[event.car].place.station;
  const geo::Vec2 carried = body.velocity_mps * 0.7;
  if (event.kind == Kind::touched || event.kind == Kind::hit_wall) {
    const int count = std::min(24, static_cast<int>(3.0 + 2.0 * event.speed_mps));
    emit(streaks_, {event.position, carried, 2.5, 0.04, kSpark, 0.4}, 16.0, count);
  } else if (event.kind == Kind::hit_marker) {
    emit(streaks_, {event.position, carried, 4.0, 0.1, {0xf4f4f0}, 0.7}, 12.0, 12);
  } else if (event.kind == Kind::crashed) {
    const geo::Vec2 at = body.pose.position;
    emit(puffs_, {at, carried, 1.5, 4.5, {0x55565a, 0.5}, 1.6}, 14.0, 8);
    if (world.cars[event.car].phase == sim::Phase::thrown) {
      emit(puffs_, {at, carried, 2.0, 3.0, {0xfff3c4, 0.9}, 0.25}, 6.0, 2);
      emit(puffs_, {at, carried, 2.5, 4.0, {0xff8a24, 0.5}, 0.4}, 26.0, 4);
    }
    emit(streaks_, {at, carried, 5.0, 0.14, livery(world, event.car).body, 1.0}, 24.0, 14);
    emit(streaks_, {at, carried, 3.5, 0.05, kSpark, 0.6}, 34.0, 26);
  }
}

void Particles::observe(const sim::World& world, std::span<const sim::Event> events) {
  now_s_ = world.seconds();
  for (const sim::Event& event : events) burst(world, event);
  if (world.tick % kTicksPerPuff != 0) return;
  for (const sim::Car& car : world.cars) trail(world, car);
  for (int car = 0; car < std::ssize(world.cars); ++car) throw_spray(world, car);
  for (auto* kind : {&puffs_, &spray_, &streaks_}) {
    while (!kind->empty() && now_s_ > kind->back().born_s + kind->back().life_s) kind->pop_back();
  }
}

void Particles::draw_puffs(SceneFrame& frame, double now_s) const {
  draw_clouds(frame, spray_, now_s);
  draw_clouds(frame, puffs_, now_s);
}

void Particles::draw_clouds(SceneFrame& frame, const std::deque<Particle>& kind, double now_s) {
  const Camera& camera = frame.camera;
  const double budget_px = kPuffScreenShare * camera.size.width * camera.size.height;
  const double largest_px = 0.09 * camera.size.height;
  double spent_px = 0.0;
  for (const Particle& puff : kind) {
    const double age_s = now_s - puff.born_s;
    const double aged = age_s / puff.life_s;
    if (aged < 0.0 || aged >= 1.0) continue;
    const double radius_m = puff.size_m * (0.2 + 0.8 * std::sqrt(aged));
    // From above, dust stays under the cars, so that it never hides one.
    const double up_m = camera.from_above() ? 0.05 : 0.2 + 0.5 * radius_m + puff.rise_mps * age_s;
    const Vec3 centre = frame.ground.point(puff.position_at(age_s), puff.station) + Vec3{0.0, 0.0, up_m};
    if (!frame.lens.sees(centre, radius_m)) continue;
    const double radius = std::min(largest_px, radius_m * frame.lens.pixels_per_metre(centre));
    spent_px += geo::kPi * radius * radius;
    if (spent_px > budget_px) return;
    frame.glows.push_back(
        {centre, radius, puff.colour.faded((1.0 - aged) * std::min(1.0, 3.0 * (1.0 - spent_px / budget_px)))});
  }
}

void Particles::draw_streaks(SceneFrame& frame, double now_s) const {
  constexpr double kExposureS = 0.012;
  const double scale = screen_scale(frame.camera.size);
  for (const Particle& streak : streaks_) {
    const double age_s = now_s - streak.born_s;
    const double aged = age_s / streak.life_s;
    if (aged < 0.0 || aged >= 1.0) continue;
    const double ground_m = frame.ground.point(streak.position_at(age_s), streak.station).z;
    const auto point_at = [&](double t) {
      return at_height(streak.position_at(t),
                       ground_m + std::max(0.05, 0.1 + (streak.rise_mps - geo::kGravityMps2 * t / 2.0) * t));
    };
    const Vec3 tail = point_at(age_s);
    const Vec3 head = point_at(age_s + kExposureS + streak.size_m * 0.2);
    const double pixels_per_metre = frame.lens.pixels_per_metre(head);
    const double width_px = std::clamp(streak.size_m * pixels_per_metre, 1.3 * scale, 5.0 * scale);
    const Vec3 side = unit(cross(frame.to_eye(head), head - tail)) * (width_px / pixels_per_metre / 2.0);
    frame.glazes.add(tail - side, head - side, head + side, tail + side,
                     render::translucent(streak.colour.rgb, streak.colour.alpha * (1.0 - aged * aged)));
  }
}

}  // namespace ortholap::view
