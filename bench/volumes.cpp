// lacquer-bench-volumes: the CPU time that Volumes::resolve takes among 10,000 volumes, as a camera walks.

#include <lacquer/volume.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

#include "base/failure.h"

namespace lacquer {
namespace {

constexpr std::size_t volume_count = 10'000;
constexpr std::size_t frames = 20'000;

template <class Work>
double microseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double percentile(std::vector<double> times, std::size_t percent) {
  std::ranges::sort(times);
  return times[times.size() * percent / 100];
}

struct World {
  std::string_view name;
  Vec3 reach;  ///< Volumes are spread this far each way from the origin,
  Vec3 least;  ///< and their half extents lie between these.
  Vec3 most;
  float turn;  ///< The greatest rotation about y.
};

class Bench {
 public:
  Bench() {
    for (const char* use : {"bloom", "tonemap", "color_grading", "vignette", "film_grain"}) unwrap(look_.add(use));
  }

  void run(const World& world) {
    Volumes volumes(look_.library());
    const double build = microseconds([&] {
      for (std::size_t id = 0; id < volume_count; ++id) unwrap(volumes.set(any_volume(id, world)));
    });
    const double reach = microseconds([&] { (void)volumes.reachable(look_); });

    ActiveProfile profile;
    std::vector<double> resolves;
    std::vector<double> moves;
    std::size_t contributors = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
      Volume moved = *volumes.find(random_() % volume_count);
      moved.transform.position[0] += 0.1F;
      moves.push_back(microseconds([&] { unwrap(volumes.set(std::move(moved))); }));

      const float along = 2 * static_cast<float>(frame) / frames - 1;
      const Vec3 camera{along * world.reach[0], along * world.reach[1], along * world.reach[2]};
      resolves.push_back(microseconds([&] { volumes.resolve(look_, camera, profile); }));
      contributors += profile.contributors.size();
    }
    fmt::println("{:<12} {:>7.1f} {:>10.2f} {:>8.2f} {:>8.2f} {:>9.0f} {:>13.0f}", world.name,
                 static_cast<double>(contributors) / frames, percentile(resolves, 50), percentile(resolves, 99),
                 percentile(moves, 50), build / 1000, reach / 1000);
  }

 private:
  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }

  Volume any_volume(std::uint64_t id, const World& world) {
    Volume volume{.id = id, .priority = static_cast<int>(random_() % 4), .blend_distance = 1};
    volume.transform.rotation[1] = between(0, world.turn);
    for (int axis = 0; axis < 3; ++axis) {
      volume.transform.position[axis] = between(-world.reach[axis], world.reach[axis]);
      volume.half_extents[axis] = std::exp(between(std::log(world.least[axis]), std::log(world.most[axis])));
    }
    constexpr std::array brought{"sepia", "posterize", "scanlines", "vibrance", "color_split"};
    volume.effects = {{"vignette", {{"intensity", between(0, 1)}}}, {brought[random_() % brought.size()]}};
    return volume;
  }

  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  Stack look_;
};

}  // namespace
}  // namespace lacquer

int main() {
  using namespace lacquer;
  const Result<> done = capture([] {
    fmt::println("world         around  resolve us   99% us  move us  build ms  reachable ms");
    Bench bench;
    bench.run({"rooms", {400, 5, 400}, {3, 3, 3}, {10, 5, 10}, 360});
    bench.run({"crowded", {100, 5, 100}, {3, 3, 3}, {10, 5, 10}, 360});
    bench.run({"floors", {1, 10'000, 1}, {500, 1, 500}, {1000, 2, 1000}, 0});
    bench.run({"every size", {1000, 1000, 1000}, {0.5, 0.5, 0.5}, {1000, 1000, 1000}, 360});
  });
  if (!done) fmt::println(stderr, "{}", to_string(done.error()));
  return done ? 0 : 1;
}
