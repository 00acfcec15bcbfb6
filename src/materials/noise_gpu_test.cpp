// Random nodes have no one right value, so these test their properties, and how they are made of one another.

#include <gtest/gtest.h>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <numeric>
#include <set>

#include "materials/node_rig_test.h"

namespace lacquer::testing {
namespace {

using Set = std::function<void(At, Pins&)>;
using Values = std::vector<double>;

constexpr Size picture{64, 32};

/// Far apart, on both sides of zero.
dvec2 place(At at) { return at.uv * 8.0; }

/// Sets `uv`, a scale of 1, and the octaves if they are given.
Set at_place(const std::function<dvec2(At)>& where, std::optional<double> octaves = {}) {
  return [=](At at, Pins& in) {
    in[0] = dvec4(where(at), 0, 0);
    if (in.size() > 1) in[1].x = 1;
    if (octaves) in[2].x = *octaves;
  };
}

Set moved(dvec2 by, std::optional<double> octaves = {}) {
  return at_place([=](At at) { return place(at) + by; }, octaves);
}

std::vector<NodeCall> run(std::vector<NodeCall> calls) {
  for (NodeCall& call : calls)
    if (!call.name.contains('/')) call.name.insert(0, "procedural/");
  NodeRig(picture).run(calls);
  return calls;
}

Values values(const NodeCall& call, std::size_t output = 0, int lane = 0) {
  Values all;
  for (const Pins& pins : call.outputs) all.push_back(pins[output][lane]);
  return all;
}

double mean(const Values& all) { return std::reduce(all.begin(), all.end()) / static_cast<double>(all.size()); }

double largest_gap(const Values& got, const std::function<double(std::size_t)>& expected) {
  double largest = 0;
  for (std::size_t i = 0; i < got.size(); ++i)
    if (const double gap = std::abs(got[i] - expected(i)); !(gap <= largest)) largest = gap;
  return largest;
}

double largest_gap(const Values& a, const Values& b) {
  return largest_gap(a, [&](std::size_t i) { return b[i]; });
}

TEST(Noise, HasItsRangeAndMeanAndIsContinuous) {
  struct Expected {
    const char* name;
    std::size_t output;
    double highest, least_mean, most_mean;
    double steepest;  ///< The greatest change for a move of one cell.
  };
  constexpr Expected table[] = {
      {"noise_perlin", 0, 1, 0.48, 0.52, 2},       {"noise_simplex", 0, 1, 0.48, 0.52, 4},
      {"noise_fbm", 0, 0.9375, 0.45, 0.49, 4},     {"noise_ridged", 0, 1, 0.7, 0.9, 8},
      {"noise_turbulence", 0, 1, 0.1, 0.3, 10},    {"noise_billow", 0, 1, 0.03, 0.12, 8},
      {"noise_voronoi", 0, 1.42, 0.4, 0.46, 1.01}, {"noise_voronoi", 1, 2, 0.65, 0.76, 1.01},
      {"noise_voronoi", 2, 0.9, 0.12, 0.2, 1.01},
  };
  constexpr dvec2 step{0.6 / 128, 0.8 / 128};
  std::vector<NodeCall> calls;
  for (const Expected& each : table)
    calls.append_range(std::vector<NodeCall>{{each.name, moved({})}, {each.name, moved(step)}});
  calls = run(calls);
  for (std::size_t i = 0; i < std::size(table); ++i) {
    const Expected& each = table[i];
    SCOPED_TRACE(fmt::format("{}, output {}", each.name, each.output));
    const Values here = values(calls[2 * i], each.output);
    const auto [low, high] = std::ranges::minmax(here);
    EXPECT_GE(low, 0);
    EXPECT_LE(high, each.highest);
    EXPECT_GT(high - low, 0.15);  // Billows, the faintest, are mostly below 0.2.
    EXPECT_GT(mean(here), each.least_mean);
    EXPECT_LT(mean(here), each.most_mean);
    EXPECT_LT(largest_gap(here, values(calls[2 * i + 1], each.output)), each.steepest * length(step));
  }
}

TEST(Noise, IsAHalfOnItsOwnLattice) {
  const Set squares = at_place([](At at) { return at.pixel - 16.0; });
  const Set triangles = at_place([](At at) {
    const dvec2 corner = at.pixel - 16.0;
    return corner - (corner.x + corner.y) * (3 - std::sqrt(3)) / 6;
  });
  const auto calls = run({{"noise_perlin", squares}, {"noise_simplex", triangles}, {"noise_simplex", squares}});
  const auto half = [](std::size_t) { return 0.5; };
  EXPECT_EQ(largest_gap(values(calls[0]), half), 0);
  EXPECT_LT(largest_gap(values(calls[1]), half), 1e-4);
  EXPECT_GT(largest_gap(values(calls[2]), half), 0.3);
}

TEST(Noise, HashesAreEvenAndUnrelated) {
  const auto calls = run({
      {"utility/hash", at_place([](At at) { return at.pixel - 16.0; })},
      {"utility/hash", at_place([](At at) { return 0.5 + at.pixel * 1e-6; })},
      {"noise_voronoi", at_place([](At at) { return 4.0 * at.pixel; })},
      {"noise_white", at_place([](At at) { return at.pixel - 16.0 + glm::fract(at.uv) * 0.99; })},
      {"utility/hash", at_place([](At at) { return at.uv * 0.0; })},
  });
  for (const Values& all : {values(calls[0]), values(calls[1]), values(calls[2], 3)}) {
    EXPECT_TRUE(std::ranges::min(all) >= 0 && std::ranges::max(all) < 1);
    EXPECT_NEAR(mean(all), 0.5, 0.025);
    EXPECT_GT(std::set(all.begin(), all.end()).size(), all.size() - 4);
    for (const std::size_t lag : {std::size_t{1}, std::size_t{picture.width}}) {
      Values products;
      for (std::size_t i = lag; i < all.size(); ++i) products.push_back(12 * (all[i] - 0.5) * (all[i - lag] - 0.5));
      EXPECT_NEAR(mean(products), 0, 0.08);
    }
  }
  EXPECT_EQ(values(calls[3]), values(calls[0]));
  EXPECT_EQ(std::ranges::max(values(calls[4])), 0);
}

TEST(Noise, CellsKeepTheirNumberUpToTheirBorder) {
  const auto calls = run({{"noise_voronoi", moved({})}, {"noise_voronoi", moved({0.06, -0.08})}});
  int crossings = 0;
  for (std::size_t i = 0; i < picture.area(); ++i) {
    const Pins& here = calls[0].outputs[i];
    const bool has_crossed = here[3].x != calls[1].outputs[i][3].x;
    crossings += has_crossed;
    EXPECT_TRUE(!has_crossed || here[2].x <= 0.1001) << i;
    // The bisector with the second site is no nearer than half the difference, and none is nearer than that.
    EXPECT_GE(here[2].x, (here[1].x - here[0].x) / 2 - 1e-4) << i;
  }
  EXPECT_GT(crossings, 100);
}

TEST(Noise, FractalsAndCurlAreMadeOfPerlin) {
  constexpr double e = 0.125;
  const auto calls = run({
      {"noise_perlin", moved({})},
      {"noise_fbm", moved({}, 1.9)},
      {"noise_ridged", moved({}, 1)},
      {"noise_turbulence", moved({}, 1)},
      {"noise_billow", moved({}, 1)},
      {"noise_fbm", moved({}, 0.9)},
      {"noise_fbm", moved({}, 16)},
      {"noise_fbm", moved({}, 1e9)},
      {"noise_curl", moved({}, e)},
      {"noise_perlin", moved({0, e})},
      {"noise_perlin", moved({0, -e})},
      {"noise_perlin", moved({e, 0})},
      {"noise_perlin", moved({-e, 0})},
      {"domain_warp", moved({}, 0.5)},
      {"noise_fbm", moved({}, 3)},
      {"noise_fbm", moved({5.2, 1.3}, 3)},
  });
  const auto of = [&](std::size_t call, std::size_t i) { return calls[call].outputs[i][0].x; };
  const auto crease = [&](std::size_t i) { return std::abs(2 * of(0, i) - 1); };
  const auto uv = [&](std::size_t i) { return calls[0].inputs[i][0]; };
  EXPECT_LT(largest_gap(values(calls[1]), [&](std::size_t i) { return 0.5 * of(0, i); }), 1e-5);
  EXPECT_LT(largest_gap(values(calls[2]), [&](std::size_t i) { return 1 - crease(i); }), 1e-5);
  EXPECT_LT(largest_gap(values(calls[3]), crease), 1e-5);
  EXPECT_LT(largest_gap(values(calls[4]), [&](std::size_t i) { return crease(i) * crease(i); }), 1e-5);
  EXPECT_EQ(std::ranges::max(values(calls[5])), 0);
  EXPECT_EQ(values(calls[6]), values(calls[7]));
  EXPECT_LT(largest_gap(values(calls[8], 0, 0), [&](std::size_t i) { return (of(9, i) - of(10, i)) / (2 * e); }), 1e-4);
  EXPECT_LT(largest_gap(values(calls[8], 0, 1), [&](std::size_t i) { return (of(12, i) - of(11, i)) / (2 * e); }),
            1e-4);
  EXPECT_LT(largest_gap(values(calls[13], 0, 0), [&](std::size_t i) { return uv(i).x + 0.5 * of(14, i); }), 1e-4);
  EXPECT_LT(largest_gap(values(calls[13], 0, 1), [&](std::size_t i) { return uv(i).y + 0.5 * of(15, i); }), 1e-4);
}

TEST(Noise, TriplanarMixesThreeFlatOnes) {
  constexpr double scale = 8;
  const std::vector<Point> points = random_points(picture);
  for (const std::string kind : {"fbm", "ridged", "turbulence", "billow", "voronoi"}) {
    const auto plane = [&](int u, int v) {
      return NodeCall{"noise_" + kind, at_place([=](At at) { return scale * dvec2(at.position[u], at.position[v]); })};
    };
    const auto calls = run(
        {plane(1, 2), plane(0, 2), plane(0, 1), {"noise_triplanar_" + kind, [](At, Pins& in) { in[0].x = scale; }}});
    for (std::size_t output = 0; output < calls[3].outputs[0].size(); ++output) {
      const auto mixed = [&](std::size_t i) {
        const dvec3 weights = glm::pow(glm::abs(points[i].normal), dvec3(4));
        const auto flat = [&](std::size_t call) { return calls[call].outputs[i][3 * output].x; };
        return dot(weights, {flat(0), flat(1), flat(2)}) / dot(weights, dvec3(1));
      };
      EXPECT_LT(largest_gap(values(calls[3], output), mixed), 1e-4) << kind;
    }
  }
}

TEST(HexTile, WeighsThreeCornersAndMovesEachRigidly) {
  const auto calls = run({{"hex_tile", moved({}, 0)}, {"hex_tile", moved({}, 1)}});
  const double height = std::sqrt(0.75);
  std::map<std::pair<double, double>, dvec2> offsets;
  double turned = 0;
  for (std::size_t i = 0; i < picture.area(); ++i) {
    const dvec2 p = calls[0].inputs[i][0], in_basis(p.x - 0.5 * p.y / height, p.y / height);
    const dvec2 cell = glm::floor(in_basis), f = in_basis - cell;
    const bool is_near = f.x + f.y < 1;
    const dvec3 b = is_near ? dvec3(1 - f.x - f.y, f.x, f.y) : dvec3(f.x + f.y - 1, 1 - f.x, 1 - f.y);
    const dvec2 corners[2][3] = {{{1, 1}, {0, 1}, {1, 0}}, {{0, 0}, {1, 0}, {0, 1}}};
    for (int k = 0; k < 3; ++k) {
      const dvec2 corner = cell + corners[is_near][k];
      const dvec2 from_corner = p - dvec2(corner.x + 0.5 * corner.y, corner.y * height);
      const dvec2 offset = dvec2(calls[0].outputs[i][k]) - from_corner, spun = dvec2(calls[1].outputs[i][k]) - offset;
      ASSERT_NEAR(calls[0].outputs[i][3 + k].x, b[k] * b[k] / dot(b, b), 1e-4);
      ASSERT_LT(distance(offset, offsets.try_emplace({corner.x, corner.y}, offset).first->second), 1e-4);
      ASSERT_LT(std::max(std::abs(offset.x - 0.5), std::abs(offset.y - 0.5)), 0.5001);
      ASSERT_NEAR(length(spun), length(from_corner), 1e-3);
      turned = std::max(turned, distance(spun, from_corner));
    }
  }
  EXPECT_GT(turned, 1);
}

}  // namespace
}  // namespace lacquer::testing
