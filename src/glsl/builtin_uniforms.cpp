#include "glsl/builtin_uniforms.h"

#include "shader/ir/build.h"
#include "shader/ir/checked.h"

namespace lacquer::glsl {
namespace {

using ir::ExprRef;
using ir::Scalar;
using enum KnownUniform::Scope;
using Channels = std::span<const ir::VariableRef>;

ExprRef number(double value) { return ir::constant(ir::scalar_type(Scalar::f32), value); }
ExprRef lanes(const ExprRef& vector, std::string_view letters) { return ir::checked::member(vector, letters, {}, {}); }
ExprRef divide(const ExprRef& a, const ExprRef& b) { return ir::operate(ir::Op::divide, a->type, {a, b}); }
ExprRef with_one(const ExprRef& size) { return ir::construct(ir::vector_type(Scalar::f32, 3), {size, number(1)}); }
ExprRef array_of(std::vector<ExprRef> four) {
  const ir::Type type = ir::array_type(four[0]->type, 4);
  return ir::construct(type, std::move(four));
}

template <Feed feed>
ExprRef fed(Injector& inputs, const std::string& name, Channels) {
  return inputs.fed(name, feed);
}

ExprRef resolution(Injector& inputs, const std::string&, Channels) { return with_one(inputs.resolution()); }

ExprRef ratio(Injector& inputs, const std::string&, Channels) {
  return divide(lanes(inputs.resolution(), "x"), lanes(inputs.resolution(), "y"));
}

ExprRef frame_rate(Injector& inputs, const std::string&, Channels) {
  return divide(number(1), inputs.fed("iTimeDelta", Feed::delta_time));
}

ExprRef channel_times(Injector& inputs, const std::string&, Channels) {
  return array_of(std::vector(4, inputs.fed("iTime", Feed::time)));
}

ExprRef channel_sizes(Injector&, const std::string&, Channels channels) {
  std::vector<ExprRef> sizes;
  for (const ir::VariableRef& texture : channels) {
    std::vector<ExprRef> size;
    if (texture) size.push_back(ir::call("textureDimensions", ir::vector_type(Scalar::u32, 2), {ir::use(texture)}));
    sizes.push_back(with_one(ir::construct(ir::vector_type(Scalar::f32, 2), std::move(size))));
  }
  return array_of(std::move(sizes));
}

constexpr std::string_view about_time = "Seconds since the start";
constexpr std::string_view about_size = "The image's size in pixels, and 1";
constexpr std::string_view about_mouse = "In pixels: where the pointer was dragged to, and where it was pressed";

constexpr KnownUniform table[] = {
    {"iTime", "float", everywhere, about_time, fed<Feed::time>},
    {"iGlobalTime", "float", everywhere, about_time, fed<Feed::time>},
    {"iTimeDelta", "float", everywhere, "Seconds since the frame before", fed<Feed::delta_time>},
    {"iFrameRate", "float", everywhere, "1 / iTimeDelta", frame_rate},
    {"iFrame", "int", everywhere, "Counts from 0", fed<Feed::frame>},
    {"iResolution", "vec3", everywhere, about_size, resolution},
    {"iMouse", "vec4", everywhere, about_mouse, fed<Feed::toy_mouse>},
    {"iDate", "vec4", everywhere, "Year, month, day and seconds", fed<Feed::date>},
    {"iChannelResolution", "vec3[4]", everywhere, "Each channel's size in pixels, and 1", channel_sizes},
    {"iChannelTime", "float[4]", everywhere, "iTime, for each channel", channel_times},
    {"iSampleRate", "float", everywhere, "44100",
     [](Injector&, const std::string&, Channels) { return number(44100); }},
    {"time", "float", declared, about_time, fed<Feed::time>},
    {"u_time", "float", declared, about_time, fed<Feed::time>},
    {"uTime", "float", declared, about_time, fed<Feed::time>},
    {"resolution", "vec2", declared, about_size, resolution},
    {"u_resolution", "vec2", declared, about_size, resolution},
    {"uResolution", "vec2", declared, about_size, resolution},
    {"u_mouse", "vec2", declared, about_mouse, fed<Feed::toy_mouse>},
    {"ratio", "float", transition, "The image's width over its height", ratio},
};

}  // namespace

std::span<const KnownUniform> known_uniforms() { return table; }

ExprRef fit(const ExprRef& value, const ir::Type& type) {
  if (value->type == type) return value;
  const auto is_numbers = [](const ir::Type& each) { return each.kind <= ir::Type::Kind::vector; };
  if (!is_numbers(type) || !is_numbers(value->type) || type.rows > value->type.rows) return nullptr;
  const ExprRef cut = type.rows == value->type.rows ? value : lanes(value, std::string_view("xyzw", type.rows));
  return cut->type == type ? cut : ir::construct(type, {cut});
}

}  // namespace lacquer::glsl
