// Each deterministic node against its definition, worked out here in doubles.

#include <gtest/gtest.h>

#include <glm/exponential.hpp>
#include <ranges>
#include <set>

#include "materials/node_scene_test.h"
#include "shader/ir/fold.h"
#include "shader/ir/interpret.h"
#include "testing/dawn.h"
#include "testing/errors.h"

namespace lacquer::testing {
namespace {

/// The numbers of all of a node's outputs, in a row.
struct Out {
  template <class... Parts>
  Out(const Parts&... parts) {
    (add(parts), ...);
  }
  void add(double number) { numbers.push_back(number); }
  template <int Lanes>
  void add(const glm::vec<Lanes, double>& vector) {
    for (int i = 0; i < Lanes; ++i) add(vector[i]);
  }

  std::vector<double> numbers;
};

template <class T>
std::remove_cvref_t<T> argument(At at, const dvec4*& pin) {
  if constexpr (std::is_same_v<T, At>)
    return at;
  else if constexpr (std::is_arithmetic_v<T>)
    return (pin++)->x;
  else
    return T(*pin++);
}

using Shape = void (*)(At, Pins&);

struct Case {
  /// `definition` takes the node's inputs in order, and the point if it wants it. `shape` changes the random inputs.
  template <class Result, class... Args>
  Case(const char* node, Result (*definition)(Args...), Shape shape_inputs = nullptr, double within = 2e-5)
      : name(node), shape(shape_inputs), tolerance(within), expected([definition](At at, const Pins& pins) {
          [[maybe_unused]] const dvec4* pin = pins.data();
          return Out(std::apply(definition, std::tuple<std::remove_cvref_t<Args>...>{argument<Args>(at, pin)...}));
        }) {}

  std::string name;
  Shape shape;
  double tolerance;  ///< Relative, above 1.
  std::function<Out(At, const Pins&)> expected;
};

// WGSL allows a GPU this much in trigonometry, and hardware blends texels by weights of eight bits.
constexpr double trig = 1.0 / 2048;
constexpr double filtered = 1.0 / 128;

// What the definitions are written in.

double sat(double x) { return std::clamp(x, 0.0, 1.0); }
double fract(double x) { return x - std::floor(x); }
double over(double a, double b) { return a / (b == 0 ? 1e-6 : b); }
double mod(double a, double b) { return b == 0 ? a : a - b * std::floor(a / b); }
double power(double base, double exponent) { return base == 0 && exponent < 0 ? 1e6 : std::pow(base, exponent); }
double sstep(double a, double b, double x) {
  return 3 * std::pow(sat(over(x - a, b - a)), 2) - 2 * std::pow(sat(over(x - a, b - a)), 3);
}
double turns(dvec2 d) { return std::atan2(d.y, d.x) / (2 * pi); }
double luminance(dvec3 c) { return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b; }
dvec3 unit(dvec3 v, dvec3 if_zero = {}) { return v == dvec3(0) ? if_zero : normalize(v); }
dvec3 mirrored(dvec3 incident, dvec3 n) { return incident - 2 * dot(n, incident) * n; }
dvec4 each_rgb(dvec4 c, const std::function<double(double)>& f) { return {f(c.r), f(c.g), f(c.b), c.a}; }
Out channels(dvec4 c) { return {c, dvec3(c), c}; }
Out with_rgb(dvec4 c) { return {c, dvec3(c)}; }

dvec3 refracted(dvec3 incident, dvec3 n, double eta) {
  const double c = dot(n, incident), k = 1 - eta * eta * (1 - c * c);
  return k < 0 ? dvec3(0) : eta * incident - (eta * c + std::sqrt(k)) * n;
}

dvec3 to_hsv(dvec3 c) {
  const double v = std::max({c.r, c.g, c.b}), chroma = v - std::min({c.r, c.g, c.b});
  if (chroma == 0) return {0, 0, v};
  const double sixths = v == c.r   ? (c.g - c.b) / chroma
                        : v == c.g ? 2 + (c.b - c.r) / chroma
                                   : 4 + (c.r - c.g) / chroma;
  return {fract(sixths / 6), chroma / (v + 1e-10), v};
}

dvec3 from_hsv(dvec3 hsv) {
  const auto channel = [&](double o) {
    return hsv.z * (1 - hsv.y + hsv.y * sat(std::abs(6 * fract(hsv.x + o) - 3) - 1));
  };
  return {channel(0), channel(2.0 / 3), channel(1.0 / 3)};
}

dvec4 blend(dvec4 base, dvec4 top, double opacity, double mode) {
  for (int i = 0; i < 3; ++i) {
    const double b = base[i], s = top[i], dark = 2 * b * s, light = 1 - 2 * (1 - b) * (1 - s);
    const double modes[] = {s,
                            b * s,
                            1 - (1 - b) * (1 - s),
                            b < 0.5 ? dark : light,
                            b + s,
                            b - s,
                            (1 - 2 * s) * b * b + 2 * s * b,
                            s < 0.5 ? dark : light,
                            std::abs(b - s),
                            b / std::max(s, 1e-6)};
    base[i] = b + (modes[mode >= 0 && mode <= 9 ? std::lround(mode) : 0] - b) * opacity;
  }
  return base;
}

dvec4 swizzle(dvec4 v, double x, double y, double z, double w) {
  const double sources[] = {v.x, v.y, v.z, v.w, 0, 1};
  const auto pick = [&](double i) { return sources[i >= 0 && i <= 5 ? std::lround(i) : 0]; };
  return {pick(x), pick(y), pick(z), pick(w)};
}

dvec2 flipbook(dvec2 uv, double frame, double cols, double rows) {
  const double c = std::max(cols, 1.0), r = std::max(rows, 1.0), i = std::floor(mod(frame, c * r));
  return (glm::fract(uv) + dvec2(std::floor(mod(i, c)), std::floor(i / c))) / dvec2(c, r);
}

dvec4 bilinear(dvec2 place, const std::function<dvec4(int, int)>& read) {
  const glm::ivec2 first = glm::floor(place - 0.5);
  const dvec2 t = glm::fract(place - 0.5);
  const auto row = [&](int y) { return glm::mix(read(first.x, y), read(first.x + 1, y), t.x); };
  return glm::mix(row(first.y), row(first.y + 1), t.y);
}

dvec4 tex(dvec2 uv, int layer = 0, int level = 0) {
  const int side = 4 >> level;
  return bilinear(uv * double(side), [&](int x, int y) { return texel(x & (side - 1), y & (side - 1), layer, level); });
}

dvec4 tex_lod(dvec2 uv, double lod) {
  const int level = std::clamp(static_cast<int>(lod), 0, 1);
  return glm::mix(tex(uv, 0, level), tex(uv, 0, level + 1), sat(lod - level));
}

dvec4 tex_3d(dvec3 uvw) {
  const auto slice = static_cast<int>(std::floor(uvw.z * 4 - 0.5));
  return glm::mix(tex(uvw, slice & 3), tex(uvw, (slice + 1) & 3), fract(uvw.z * 4 - 0.5));
}

dvec3 mapped_normal(dvec2 uv, double strength) {
  const dvec3 m = 2.0 * dvec3(tex(uv)) - 1.0;
  return unit({m.x * strength, m.y * strength, m.z > 0 ? m.z : std::sqrt(sat(1 - m.x * m.x - m.y * m.y))}, {0, 0, 1});
}

dvec4 triplanar(At at, double scale, double sharpness) {
  const dvec3 w = glm::pow(glm::abs(at.normal), dvec3(sharpness)), q = at.position * scale;
  return (w.x * tex({q.y, q.z}) + w.y * tex({q.x, q.z}) + w.z * tex({q.x, q.y})) / (w.x + w.y + w.z);
}

dvec4 screen_color(dvec2 uv) {
  return bilinear(uv * dvec2(16, 8), [](int x, int y) { return texel(std::clamp(x, 0, 15), std::clamp(y, 0, 7)); });
}

constexpr dvec2 slope{1 / 64.0, -3 / 128.0};

/// The normal of the plane once it is raised, from two edges of the raised plane.
dvec3 raised_normal(At at, double, double strength) {
  const dvec3 n = unit(at.normal);
  const auto edge = [&](dvec3 step, double rise) { return step - dot(step, n) * n + strength * rise * n; };
  const dvec3 raised = unit(cross(edge(plane_across, slope.x), edge(plane_down, slope.y)));
  return dot(raised, n) < 0 ? -raised : raised;
}

dvec2 parallax(At at, dvec2 uv, double height, double reference, double strength) {
  const dvec3 n = unit(at.normal), t = unit(dvec3(at.tangent) - dot(dvec3(at.tangent), n) * n);
  const dvec3 picture_up = at.tangent.w * cross(n, t);
  return uv + (height - reference) * strength * dvec2(dot(to_eye(at), t), -dot(to_eye(at), picture_up));
}

// Inputs that random numbers would not give.

void sloping(At at, Pins& in) { in[0].x = dot(at.pixel, slope); }
void magnified(At at, Pins& in) { in[0] = dvec4(at.pixel / 8.0 - 0.7, at.pixel.x / 16, 0); }
/// At the centres of texels, so that no rounded weight is made larger by a root.
void on_texels(At at, Pins& in) { in[0] = dvec4((at.pixel + 0.5) / 4.0 - 1.0, 0, 0); }
void positive(At, Pins& in) { in[0] = glm::abs(in[0]); }
void first_levels(At, Pins& in) { in[1].x = std::abs(in[1].x) / 2; }
void choices(At at, Pins& in) {
  for (std::size_t i = 1; i < in.size(); ++i) in[i].x = mod(at.pixel.x + static_cast<double>(i) * at.pixel.y, 12) - 1;
}
void flags(At, Pins& in) {
  for (std::size_t i = 1; i < in.size(); ++i) in[i].x = in[i].x > 0;
}

std::vector<Case> math_cases() {
  return {
      {"math/add", +[](double a, double b) { return a + b; }},
      {"math/subtract", +[](double a, double b) { return a - b; }},
      {"math/multiply", +[](double a, double b) { return a * b; }},
      {"math/divide", over},
      {"math/power", +[](double base, double exponent) { return power(std::abs(base), exponent); }},
      {"math/abs", +[](double x) { return std::abs(x); }},
      {"math/negate", +[](double x) { return -x; }},
      {"math/one_minus", +[](double x) { return 1 - x; }},
      {"math/fract", fract},
      {"math/floor", +[](double x) { return std::floor(x); }},
      {"math/ceil", +[](double x) { return std::ceil(x); }},
      {"math/min", +[](double a, double b) { return std::min(a, b); }},
      {"math/max", +[](double a, double b) { return std::max(a, b); }},
      {"math/clamp", +[](double x, double low, double high) { return std::min(std::max(x, low), high); }},
      {"math/lerp", +[](double a, double b, double t) { return a + (b - a) * t; }},
      {"math/smoothstep", sstep},
      {"math/step", +[](double edge, double x) { return x >= edge; }},
      {"math/remap",
       +[](double x, double a, double b, double c, double d) { return c + over(x - a, b - a) * (d - c); }},
      {"math/sin", +[](double x) { return std::sin(x); }, nullptr, trig},
      {"math/cos", +[](double x) { return std::cos(x); }, nullptr, trig},
      {"math/saturate", sat},
      {"math/modulo", mod},
      {"math/sign", +[](double x) { return (x > 0) - (x < 0); }},
      {"math/atan2", +[](double y, double x) { return std::atan2(y, x); }, nullptr, trig},
      {"math/trunc", +[](double x) { return std::trunc(x); }},
      {"math/round", +[](double x) { return std::nearbyint(x); }},
      {"math/exp", +[](double x) { return std::exp(x); }},
      {"math/log", +[](double x) { return std::log(std::max(x, 1e-6)); }},
      {"math/sqrt", +[](double x) { return std::sqrt(std::max(x, 0.0)); }},
      {"math/reciprocal", +[](double x) { return over(1, x); }},
      {"math/tan", +[](double x) { return std::tan(x); }, nullptr, trig},
      {"math/asin", +[](double x) { return std::asin(std::clamp(x, -1.0, 1.0)); }, nullptr, trig},
      {"math/acos", +[](double x) { return std::acos(std::clamp(x, -1.0, 1.0)); }, nullptr, trig},
      {"math/radians", +[](double x) { return x * pi / 180; }},
      {"math/degrees", +[](double x) { return x * 180 / pi; }},
      {"control/if", +[](double x, double threshold, dvec4 yes, dvec4 no) { return x > threshold ? yes : no; }},
      {"control/component_mask", +[](dvec4 v, double r, double g, double b, double a) { return v * dvec4(r, g, b, a); },
       flags},
      {"control/greater_than", +[](double a, double b) { return a > b; }},
      {"control/less_than", +[](double a, double b) { return a < b; }},
      {"control/equal", +[](double a, double b, double epsilon) { return std::abs(a - b) < epsilon; }},
      {"control/not_equal", +[](double a, double b, double epsilon) { return std::abs(a - b) >= epsilon; }},
      {"control/and", +[](double a, double b) { return std::min(a, b); }},
      {"control/or", +[](double a, double b) { return std::max(a, b); }},
      {"control/not", +[](double x) { return 1 - x; }},
  };
}

std::vector<Case> vector_and_color_cases() {
  return {
      {"vector/split_vec2", +[](dvec2 v) { return v; }},
      {"vector/split_vec3", +[](dvec3 v) { return v; }},
      {"vector/combine_vec2", +[](double x, double y) { return Out(x, y); }},
      {"vector/combine_vec3", +[](double x, double y, double z) { return Out(x, y, z); }},
      {"vector/combine_vec4", +[](double x, double y, double z, double w) { return Out(x, y, z, w); }},
      {"vector/dot", +[](dvec3 a, dvec3 b) { return dot(a, b); }},
      {"vector/cross", +[](dvec3 a, dvec3 b) { return cross(a, b); }},
      {"vector/normalize", +[](dvec3 v) { return unit(v); }},
      {"vector/distance", +[](dvec3 a, dvec3 b) { return length(a - b); }},
      {"vector/length", +[](dvec3 v) { return length(v); }},
      {"vector/reflect", mirrored},
      {"vector/refract", refracted},
      {"vector/swizzle", swizzle, choices},
      {"color/constant", channels},
      {"color/float", +[](double x) { return x; }},
      {"color/vec2", +[](dvec2 v) { return v; }},
      {"color/vec3", +[](dvec3 v) { return v; }},
      {"color/lerp", +[](dvec4 a, dvec4 b, double t) { return a + (b - a) * t; }},
      {"color/cosine_palette",
       +[](double t, dvec3 a, dvec3 b, dvec3 c, dvec3 d) { return a + b * glm::cos(2 * pi * (c * t + d)); }, nullptr,
       trig},
      {"color/fresnel", +[](At at, double p) { return power(1 - std::max(dot(to_eye(at), unit(at.normal)), 0.0), p); },
       positive},
      {"color/srgb_to_linear", +[](dvec4 c) { return each_rgb(c, srgb_to_linear); }},
      {"color/linear_to_srgb", +[](dvec4 c) { return each_rgb(c, linear_to_srgb); }},
      {"color/rgb_to_hsv", +[](dvec3 c) { return Out(to_hsv(c), to_hsv(c)); }, positive},
      {"color/hsv_to_rgb", from_hsv},
      {"color/hue_shift", +[](dvec3 c, double shift) { return from_hsv(to_hsv(c) + dvec3(shift, 0, 0)); }, positive},
      {"color/luminance", luminance},
      {"color/gamma",
       +[](dvec4 c, double g) { return each_rgb(c, [&](double x) { return power(std::max(x, 0.0), g); }); }},
      {"color/brightness_contrast",
       +[](dvec4 c, double b, double k) { return each_rgb(c, [&](double x) { return (x - 0.5) * k + 0.5 + b; }); }},
      {"color/saturation",
       +[](dvec4 c, double s) { return each_rgb(c, [&](double x) { return std::lerp(luminance(c), x, s); }); }},
      {"color/blend", blend, [](At at, Pins& in) { in[3].x = mod(at.pixel.x, 12) - 1; }},
  };
}

std::vector<Case> coordinate_cases() {
  return {
      {"input/uv", +[](At at) { return Out(at.uv, at.uv); }},
      {"input/uv_scale", +[](dvec2 uv, dvec2 scale, dvec2 offset) { return uv * scale + offset; }},
      {"input/uv_polar",
       +[](dvec2 uv, dvec2 c) {
         const dvec2 polar(fract(turns(uv - c)), length(uv - c));
         return Out(polar, polar);
       },
       nullptr, trig},
      {"input/uv_rotator",
       +[](dvec2 uv, double a, dvec2 c) {
         const dvec2 p = uv - c;
         return c + dvec2(p.x * std::cos(a) - p.y * std::sin(a), p.x * std::sin(a) + p.y * std::cos(a));
       },
       nullptr, trig},
      {"input/uv_panner", +[](dvec2 uv, dvec2 speed, double offset) { return uv + speed * (now + offset); }},
      {"input/world_position", +[](At at) { return Out(at.position, at.position); }},
      {"input/world_normal", +[](At at) { return Out(at.normal, at.normal); }},
      {"input/view_direction", to_eye},
      {"input/time", +[] { return Out(now, std::sin(now), std::cos(now)); }, nullptr, trig},
      {"input/vertex_color", +[](At at) { return Out(at.color, at.color); }},
      {"input/camera_position", +[] { return eye; }},
      {"input/object_position", +[](At at) { return at.origin; }},
      {"procedural/checkerboard",
       +[](dvec2 uv, double s) { return mod(std::floor(uv.x * s) + std::floor(uv.y * s), 2); }},
      {"procedural/gradient", +[](dvec2 uv) { return uv; }},
      {"procedural/brick",
       +[](dvec2 uv, dvec2 scale, double mortar) {
         const dvec2 q = uv * scale;
         return fract(q.x + (mod(std::floor(q.y), 2) == 1 ? 0.5 : 0)) >= mortar && fract(q.y) >= mortar;
       },
       [](At, Pins& in) { in[2].x = std::abs(in[2].x) / 4; }},
      {"procedural/gradient_radial",
       +[](dvec2 uv, dvec2 c, double r, double soft) { return 1 - sstep(r - soft, r, length(uv - c)); },
       [](At, Pins& in) { in[2].x += 2.01; }},
      {"procedural/gradient_linear",
       +[](dvec2 uv, double a, dvec2 c) { return sat(0.5 + (uv - c).x * std::cos(a) + (uv - c).y * std::sin(a)); },
       nullptr, trig},
      {"procedural/gradient_angular", +[](dvec2 uv, dvec2 c, double offset) { return fract(turns(uv - c) + offset); },
       [](At, Pins& in) { in[2].x += 0.01; }, trig},
      {"procedural/gradient_diamond",
       +[](dvec2 uv, dvec2 c, double size) {
         return 1 - sat((std::abs(uv.x - c.x) + std::abs(uv.y - c.y)) / std::max(size, 1e-4));
       },
       [](At, Pins& in) { in[2].x = 3 * in[2].x + 3; }},
      {"procedural/normal_from_height", +[](double, double strength) { return unit({strength * slope, 1}); }, sloping},
      {"procedural/world_normal_from_height", raised_normal, sloping},
      {"procedural/bump_offset", parallax},
      {"animation/uv_scroll", +[](dvec2 uv, dvec2 speed) { return uv + speed * now; }},
      {"animation/flow_map",
       +[](dvec2 uv, dvec2 flow, double speed, double strength) {
         const double p = fract(now * speed);
         return Out(uv + flow * strength * p, uv + flow * strength * fract(p + 0.5), std::abs(2 * p - 1));
       }},
      {"animation/sine_wave",
       +[](double f, double height, double offset) { return height * std::sin(now * f + offset); }, nullptr, trig},
      {"animation/ping_pong", +[](double speed) { return std::abs(2 * fract(now * speed) - 1); }},
      {"animation/wind",
       +[](At at, double strength, double speed, dvec2 to, double turbulence, double mask) {
         const double phase =
             now * speed + 2.1 * at.position.x + 0.9 * at.position.z + turbulence * std::sin(2.3 * now * speed);
         return strength * mask * std::sin(phase) * dvec3(to.x, 0, to.y);
       },
       nullptr, trig},
      {"animation/flipbook_uv", flipbook,
       [](At, Pins& in) {
         for (std::size_t i = 1; i < 4; ++i) in[i].x = i == 1 ? in[i].x * 20 : std::round(in[i].x * 2 + 3);
       }},
      {"utility/world_pos_mask",
       +[](At at, double height, double falloff) { return sat((at.position.y - height) / std::max(falloff, 0.001)); }},
      {"utility/slope_mask", +[](At at, double t, double f) { return sstep(t - f, t + f, unit(at.normal).y); }},
      {"utility/dpdx", +[](double) { return slope.x; }, sloping},
      {"utility/dpdy", +[](double) { return slope.y; }, sloping},
      {"utility/fwidth", +[](double) { return std::abs(slope.x) + std::abs(slope.y); }, sloping},
      {"utility/dither",
       +[](At at) {
         constexpr double ranks[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
         return ranks[std::lround(at.pixel.y) % 4][std::lround(at.pixel.x) % 4] / 16;
       }},
  };
}

std::vector<Case> texture_and_scene_cases() {
  const auto fade = +[](At at, double distance) { return sat((scene_depth(at) - pixel_depth(at)) / distance); };
  const Shape away = [](At, Pins& in) { in[0].x += 2.5; };
  return {
      {"texture/sample", +[](dvec2 uv) { return channels(tex(uv)); }, magnified, filtered},
      {"texture/sample_normal", mapped_normal, on_texels, filtered},
      {"texture/triplanar", +[](At at, double scale, double sharp) { return with_rgb(triplanar(at, scale, sharp)); },
       [](At, Pins& in) { in = {dvec4(-1.5), glm::abs(in[1] * 4.0), {}}; }, filtered},
      {"texture/sample_lod", +[](dvec2 uv, double lod) { return channels(tex_lod(uv, lod)); }, nullptr, filtered},
      {"texture/sample_grad",
       +[](dvec2 uv, dvec2 ddx) { return channels(tex_lod(uv, ddx.x == 0 ? 0 : std::log2(ddx.x * 4))); },
       [](At at, Pins& in) {
         const double step = at.pixel.y == 0 ? 0 : std::exp2(mod(at.pixel.y, 3)) / 4;
         in[1] = {step, 0, 0, 0};
         in[2] = {0, step, 0, 0};
       },
       filtered},
      {"texture/sample_cubemap", +[](dvec3 d, double lod) { return Out(unit(d, up), lod, unit(d, up), lod); },
       first_levels, filtered},
      {"texture/sample_2d_array",
       +[](dvec2 uv, double layer) { return channels(tex(uv, std::clamp<int>(std::lrint(layer), 0, 3))); },
       [](At at, Pins& in) {
         magnified(at, in);
         in[1].x = 1.5 * in[1].x + 1;
       },
       filtered},
      {"texture/sample_3d", +[](dvec3 uvw) { return channels(tex_3d(uvw)); }, magnified, filtered},
      {"scene/pixel_depth", pixel_depth},
      {"scene/scene_depth", scene_depth},
      {"scene/depth_fade", fade, away},
      {"utility/depth_fade", fade, away},
      {"scene/scene_normal", +[](At at) { return unit(texel(at)); }},
      {"scene/motion_vector", +[](At at) { return Out(dvec2(texel(at)), length(dvec2(texel(at)))); }},
      {"scene/refraction_uv_offset", +[](dvec3 n, double strength) { return strength * dvec2(n); }},
      {"scene/screen_uv", +[](At at) { return (at.pixel + 0.5) / dvec2(16, 8); }},
      {"scene/scene_color", +[](dvec2 uv) { return with_rgb(screen_color(uv)); },
       [](At, Pins& in) { in[0] = in[0] * 0.3 + 0.5; }, filtered},
      {"scene/env_map_sample", +[](dvec3 d, double level) { return with_rgb({unit(d, up), level}); }, first_levels,
       filtered},
      {"scene/env_map_reflect",
       +[](At at, dvec3 n, double level) { return with_rgb({mirrored(-to_eye(at), unit(n, up)), level}); },
       first_levels, filtered},
  };
}

Out flattened(const NodeType& type, const Pins& outputs) {
  Out out;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const int lanes = std::min(4, static_cast<int>(type.outputs[i].type));
    for (int lane = 0; lane < lanes; ++lane) out.add(outputs[i][lane]);
  }
  return out;
}

::testing::AssertionResult agrees(const NodeRig& rig, const NodeCall& call, const Case& wanted) {
  const NodeTypeRef type = builtin_node(call.name);
  const auto close = [&](double a, double b) {
    return std::abs(a - b) <= wanted.tolerance * std::max(1.0, std::abs(b));
  };
  for (std::size_t i = 0; i < rig.points.size(); ++i) {
    const auto got = flattened(*type, call.outputs[i]).numbers;
    const auto expected = wanted.expected(rig.points[i], call.inputs[i]).numbers;
    if (std::ranges::equal(got, expected, close)) continue;
    Out inputs;
    for (const dvec4& input : call.inputs[i]) inputs.add(input);
    return ::testing::AssertionFailure() << call.name << " at pixel " << i << " gives " << ::testing::PrintToString(got)
                                         << ", not " << ::testing::PrintToString(expected) << ", for "
                                         << ::testing::PrintToString(inputs.numbers);
  }
  return ::testing::AssertionSuccess();
}

/// Puts what the CPU works out, as it does for constant inputs, in place of the GPU's outputs. Says how often it could.
std::size_t fold(NodeCall& call) {
  const NodeCode& code = *builtin_node(call.name)->code;
  if (call.name.starts_with("texture/") || !capture([&] { ir::check_interpretable(code.function, nullptr); })) return 0;
  std::size_t folded = 0;
  for (std::size_t pixel = 0; pixel < call.inputs.size(); ++pixel) {
    std::vector<ir::ExprRef> args;
    for (const ir::VariableRef& parameter : code.function->parameters) {
      const dvec4& value = call.inputs[pixel][args.size()];
      const ir::Constant numbers{{value.x, value.y, value.z, value.w}};
      const ir::Type vec4 = ir::vector_type(ir::Scalar::f32, 4);
      args.push_back(narrowed(ir::make_expr({.type = vec4, .payload = numbers}), parameter->type));
    }
    const auto result = capture([&] { return ir::interpret(code.function, args, nullptr, {}); });
    if (!result) continue;
    ++folded;
    for (std::size_t i = 0; i < code.outputs.size(); ++i) {
      const ir::ExprRef output = ir::fold(output_of(*result, code.outputs[i]));
      for (int lane = 0; lane < output->type.rows; ++lane)
        call.outputs[pixel][i][lane] = std::get<double>(output->constant().scalars[lane]);
    }
  }
  return folded;
}

void check(const std::vector<Case>& cases) {
  std::mt19937 random(2);
  std::vector<NodeCall> calls;
  calls.reserve(cases.size());
  for (const Case& each : cases) {
    calls.push_back({each.name, [&](At at, Pins& pins) {
                       // The first rows have only halves, for ties, zeros and equal inputs.
                       for (dvec4& pin : pins) pin = random_value(random);
                       if (at.pixel.y < 3)
                         for (dvec4& pin : pins) pin = glm::round(pin) / 2.0 + 0.0;
                       if (each.shape) each.shape(at, pins);
                     }});
  }
  NodeRig rig = make_rig();
  rig.run(calls);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_TRUE(agrees(rig, calls[i], cases[i]));
    const std::size_t folded = fold(calls[i]);
    EXPECT_TRUE(agrees(rig, calls[i], cases[i])) << "on the CPU";
    EXPECT_TRUE(folded == rig.points.size() || !cases[i].name.starts_with("math/")) << cases[i].name;
  }
}

TEST(Nodes, DoMaths) { check(math_cases()); }
TEST(Nodes, WorkOnVectorsAndColours) { check(vector_and_color_cases()); }
TEST(Nodes, MakeCoordinatesAndPatterns) { check(coordinate_cases()); }
TEST(Nodes, ReadTexturesAndTheScene) { check(texture_and_scene_cases()); }

TEST(Nodes, AllHaveADefinitionHereOrAreRandom) {
  std::set<std::string> checked{"procedural/domain_warp", "procedural/hex_tile", "utility/hash"};
  for (const auto& cases : {math_cases(), vector_and_color_cases(), coordinate_cases(), texture_and_scene_cases()})
    for (const Case& each : cases) checked.insert(each.name);
  for (const NodeTypeRef& type : builtin_nodes())
    EXPECT_TRUE(checked.contains(type->name) || type->name.starts_with("procedural/noise_")) << type->name;
}

TEST(Nodes, FallBackOnTheSurface) {
  const std::vector<Case> cases{
      {"procedural/gradient", +[](At at) { return at.uv; }},
      {"vector/reflect", +[](At at) { return mirrored(-to_eye(at), unit(at.normal)); }},
      {"vector/refract", +[](At at) { return refracted(-to_eye(at), up, 1); }},
      {"texture/sample_normal", +[] { return dvec3(0, 0, 1); }},
  };
  std::vector<NodeCall> calls;
  calls.reserve(cases.size());
  for (const Case& each : cases) calls.push_back({each.name});
  NodeRig rig = make_rig();
  rig.textures["flat"] = texture_of({.size = {1, 1}}, 1, [](int, int, int, int) { return dvec4(1); });
  rig.run(calls);
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_TRUE(agrees(rig, calls[i], cases[i]));
}

TEST(Nodes, ReadACompressedNormalMapOfTwoChannels) {
  // Each half of a BC5 block is two ends, and then texels that here all pick the first.
  TextureData map{.size = {12, 8}, .format = WGPUTextureFormat_BC5RGUnorm};
  for (const std::size_t blocks : {6, 2, 1, 1}) {
    std::vector<std::byte>& level = map.levels.emplace_back(blocks * 16);
    for (std::size_t half = 0; half < 2 * blocks; ++half) level[8 * half] = std::byte(half % 2 == 0 ? 204 : 102);
  }
  NodeRig rig(screen_size);
  rig.textures["flat"] = std::make_shared<const TextureData>(map);
  std::vector<NodeCall> calls{{"texture/sample_normal"}};
  if (!shared_gpu().has(WGPUFeatureName_TextureCompressionBC)) {
    EXPECT_FAILURE(rig.run(calls), "cannot read BC-compressed textures");
    return;
  }
  rig.run(calls);
  EXPECT_TRUE(agrees(rig, calls[0], {"", +[] { return dvec3(0.6, -0.2, std::sqrt(0.6)); }, nullptr, filtered}));
}

TEST(TextureUpload, RefusesWhatDoesNotAddUp) {
  using Kind = TextureData::Kind;
  EXPECT_FAILURE(upload_texture(shared_gpu(), {}), "is empty");
  EXPECT_FAILURE(upload_texture(shared_gpu(), {.size = {2, 2}}), "from 1 to 2 levels");
  EXPECT_FAILURE(upload_texture(shared_gpu(), {.size = {2, 2}, .levels = {{}}}), "needs 16 bytes");
  EXPECT_FAILURE(upload_texture(shared_gpu(), {Kind::cube, {2, 2}, 5}), "do not suit its kind");
  EXPECT_FAILURE(upload_texture(shared_gpu(), {Kind::array, {1, 1}, 1 << 20}), "too large");
  EXPECT_TRUE(make_sampler(shared_gpu(), {.nearest = true}));
}

/// Every node, with inputs of -1, 0 and 1. In the first row they are all zero.
std::vector<NodeCall> degenerate_calls(std::mt19937& random) {
  std::vector<NodeCall> calls;
  for (const NodeTypeRef& type : builtin_nodes()) {
    calls.push_back({type->name, [&](At at, Pins& pins) {
                       for (dvec4& pin : pins) pin = glm::trunc(random_value(random) * std::min(at.pixel.y, 1.0));
                     }});
  }
  return calls;
}

TEST(Nodes, GiveNumbersForDegenerateInput) {
  std::mt19937 random(3);
  std::vector<NodeCall> calls = degenerate_calls(random);
  NodeRig rig = make_rig();
  for (Point& point : rig.points) point = {point.pixel, {}, glm::trunc(point.normal), glm::trunc(point.tangent)};
  for (std::size_t first = 0; first < calls.size(); first += 24) {  // A driver takes far longer over one long shader.
    std::vector<NodeCall> some(std::from_range, std::span(calls).subspan(first) | std::views::take(24));
    rig.run(some);
    for (const NodeCall& call : some) {
      const auto is_finite = [](const dvec4& value) { return std::isfinite(dot(value, value)); };
      EXPECT_TRUE(std::ranges::all_of(std::views::join(call.outputs), is_finite)) << call.name;
    }
  }
}

TEST(Nodes, AreValidForDawn) {
  SKIP_WITHOUT_DAWN();
  std::mt19937 random(4);
  std::vector<NodeCall> calls = degenerate_calls(random);
  for (const NodeTypeRef& type : builtin_nodes()) calls.push_back({type->name});
  EXPECT_TRUE(dawn_accepts({{wgsl::write(NodeRig({2, 2}).prepare(calls), {.for_wgpu = false})}}));
}

}  // namespace
}  // namespace lacquer::testing
