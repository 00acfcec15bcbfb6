#include "sprites/arrange.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/vectors.h"

namespace lacquer::sprites {
namespace {

/// From 0 up to `period`, for negative times too.
double wrapped(double time, double period) { return period > 0 ? time - period * std::floor(time / period) : time; }

struct Pose {
  Pose(const Motion& motion, double time) {
    if (motion.velocity == Vec2{} && motion.sway == Vec2{} && motion.spin == 0) return;
    const double travelled = wrapped(time, motion.loop);
    const double rate = motion.period > 0 ? 2 * std::numbers::pi / motion.period : 0;
    const double cos = std::cos(rate * time), sin = std::sin(rate * time);
    const glm::dvec2 velocity = to_glm(motion.velocity), sway = to_glm(motion.sway);
    const glm::dvec2 heading = velocity + rate * sway * glm::dvec2(-sin, cos);
    shift = velocity * travelled + sway * glm::dvec2(cos, sin);
    turn = static_cast<float>(
        wrapped(motion.spin * travelled + (motion.aim ? glm::degrees(std::atan2(heading.y, heading.x)) : 0), 360));
  }

  Vec2 move(Vec2 position) const { return to_array(to_glm(position) + shift); }

  glm::vec2 shift{};
  float turn = 0;
};

Sprite sprite_at(const Troupe::Member& member, const Motion& motion, double time) {
  time += member.phase;
  const Pose pose(motion, time);
  Sprite sprite = member.sprite;
  sprite.position = pose.move(sprite.position);
  sprite.rotation += pose.turn;
  if (member.frames > 1)
    sprite.region.x +=
        sprite.region.width * static_cast<int>(wrapped(std::floor(time * member.fps + 1e-6), member.frames));
  return sprite;
}

/// From -1 to 1. The three rates share no period that the eye could find.
double waver(double time) { return (std::sin(7.3 * time) + std::sin(11.9 * time + 1) + std::sin(2.3 * time + 2)) / 3; }

}  // namespace

std::span<const SpriteBatch> Arrangement::arrange(std::span<const Troupe> troupes, double time, bool sort_by_y,
                                                  Vec2 screen) {
  placed_.clear();
  for (const Troupe& troupe : troupes) {
    const glm::vec2 origin = to_glm(troupe.anchor) * to_glm(screen);
    for (const Troupe::Member& member : troupe.members) {
      Sprite& sprite = placed_.emplace_back(&troupe, sprite_at(member, troupe.motion, time)).sprite;
      sprite.position = to_array(to_glm(sprite.position) + origin);
    }
  }
  const auto depth = [&](const Placed& each) {
    const bool stands = !each.troupe->is_ground;
    const float y = each.sprite.position[1];
    return std::tuple(each.troupe->layer, stands, sort_by_y && stands && !std::isnan(y) ? y : 0);
  };
  if (!std::ranges::is_sorted(placed_, {}, depth)) std::ranges::stable_sort(placed_, {}, depth);

  sprites_.resize(placed_.size());
  batches_.clear();
  const Troupe* last = nullptr;
  for (std::size_t i = 0; i < placed_.size(); ++i) {
    const Troupe* troupe = placed_[i].troupe;
    sprites_[i] = placed_[i].sprite;
    const bool joins = last == troupe || (last && last->atlas == troupe->atlas && last->shader == troupe->shader &&
                                          last->settings == troupe->settings);
    if (!joins) batches_.push_back({troupe->atlas, {&sprites_[i], 0}, troupe->shader, troupe->settings});
    batches_.back().sprites = {batches_.back().sprites.data(), batches_.back().sprites.size() + 1};
    last = troupe;
  }
  return batches_;
}

std::vector<Lantern> lanterns_at(const Stage& stage, double time) {
  std::vector<Lantern> lanterns;
  for (const auto& [lantern, flicker, motion, phase] : stage.lanterns) {
    const auto gain = static_cast<float>(1 + flicker * waver(time + 1.7 * static_cast<double>(lanterns.size())));
    lanterns.push_back(
        {Pose(motion, time + phase).move(lantern.position), lantern.radius, to_array(gain * to_glm(lantern.light))});
  }
  return lanterns;
}

Camera2D camera_at(const Stage& stage, Size size, double time) {
  const double fit = std::min(1.0 * size.width / stage.size.width, 1.0 * size.height / stage.size.height);
  return {Pose(stage.camera_motion, time).move(stage.camera.position), static_cast<float>(stage.camera.zoom * fit),
          stage.camera.snap};
}

}  // namespace lacquer::sprites
