#include "effects/scene_inputs.h"

#include <lacquer/scene_needs.h>

#include <algorithm>
#include <cstring>

#include "base/failure.h"
#include "base/text.h"
#include "effects/inject.h"
#include "effects/passes.h"
#include "effects/view_uniforms.h"
#include "shader/ir/build.h"
#include "shader/reflect.h"

namespace lacquer {
namespace {

constexpr std::uint32_t scene_group = 1;
constexpr std::string_view prefix = "scene.";

struct Format {
  WGPUTextureFormat format;
  std::string_view name;
};

constexpr Format rgba16float{WGPUTextureFormat_RGBA16Float, "rgba16float"};
constexpr Format rgba32float{WGPUTextureFormat_RGBA32Float, "rgba32float"};
constexpr Format rg16float{WGPUTextureFormat_RG16Float, "rg16float"};
constexpr Format rg32float{WGPUTextureFormat_RG32Float, "rg32float"};

constexpr Format depth_formats[] = {{WGPUTextureFormat_Depth32Float, "depth32float"},
                                    {WGPUTextureFormat_Depth32FloatStencil8, "depth32float-stencil8"},
                                    {WGPUTextureFormat_Depth24Plus, "depth24plus"},
                                    {WGPUTextureFormat_Depth24PlusStencil8, "depth24plus-stencil8"},
                                    {WGPUTextureFormat_Depth16Unorm, "depth16unorm"},
                                    {WGPUTextureFormat_R32Float, "r32float"},
                                    {WGPUTextureFormat_R16Float, "r16float"},
                                    rg32float,
                                    rg16float,
                                    rgba32float,
                                    rgba16float};
constexpr Format normal_formats[] = {rgba16float, rgba32float, {WGPUTextureFormat_RGBA8Snorm, "rgba8snorm"}};
constexpr Format motion_formats[] = {rg16float, rg32float, rgba16float, rgba32float};
constexpr Format light_formats[] = {rgba16float,
                                    rgba32float,
                                    {WGPUTextureFormat_RG11B10Ufloat, "rg11b10ufloat"},
                                    {WGPUTextureFormat_RGB9E5Ufloat, "rgb9e5ufloat"},
                                    {WGPUTextureFormat_RGB10A2Unorm, "rgb10a2unorm"},
                                    {WGPUTextureFormat_RGBA8Unorm, "rgba8unorm"},
                                    {WGPUTextureFormat_RGBA8UnormSrgb, "rgba8unorm-srgb"}};

struct Buffer {
  std::string_view name;
  std::string_view variable;  ///< In shaders/lib/scene.wgsl.
  FrameTexture SceneBuffers::* texture;
  bool SceneNeeds::* needed;
  std::span<const Format> formats;
};

/// In the order of the bits of `view.buffers`. A PassInput's index is a place here.
constexpr Buffer buffers[] = {
    {"depth", "depth_buffer", &SceneBuffers::depth, &SceneNeeds::depth, depth_formats},
    {"normals", "normal_buffer", &SceneBuffers::normals, &SceneNeeds::normals, normal_formats},
    {"motion", "motion_buffer", &SceneBuffers::motion, &SceneNeeds::motion, motion_formats},
    {"ambient", "ambient_buffer", &SceneBuffers::ambient, &SceneNeeds::ambient, light_formats},
    {"reflected", "reflected_buffer", &SceneBuffers::reflected, &SceneNeeds::reflected, light_formats},
    {"reflectance", "reflectance_buffer", &SceneBuffers::reflectance, &SceneNeeds::reflectance, light_formats},
};

std::optional<PassInput> find_buffer(std::string_view wanted, std::string_view Buffer::* key) {
  const auto* found = std::ranges::find(buffers, wanted, key);
  if (found == std::end(buffers)) return std::nullopt;
  return PassInput{PassInput::Kind::scene, static_cast<std::size_t>(found - buffers)};
}

bool is_given(const FrameTexture& texture) { return texture.view || texture.size.area() > 0; }

/// What follows an effect's own settings.
struct ViewAndGlobals {
  ViewUniforms view;
  GlobalUniforms globals;
};

/// For a frame with no scene: at the origin, with a view 60 degrees high and reversed, infinite depth.
SceneBuffers empty_scene(Size size) {
  constexpr float focal = 1.7320508F, near = 0.1F;
  const float across = focal * static_cast<float>(size.height) / static_cast<float>(size.width);
  return {.camera = {.clip_from_view = {across, 0, 0, 0, 0, focal, 0, 0, 0, 0, 0, -1, 0, 0, near, 0}}};
}

ViewUniforms view_of(const Frame& frame) {
  ViewUniforms view = view_uniforms(frame.scene ? *frame.scene : empty_scene(frame.source.size), frame.source.size);
  for (std::size_t i = 0; i < std::size(buffers); ++i)
    if (scene_texture(frame, {PassInput::Kind::scene, i})) view.buffers |= 1U << i;
  return view;
}

/// Null unless it has the size that shaders/lib/view.wgsl gives it.
ir::VariableRef uniform_at(const ir::Module& module, std::uint32_t binding, std::string_view type, std::size_t bytes) {
  for (const ir::VariableRef& global : ir::bindings_of(module)) {
    const ir::StructRef& layout = global->type.structure;
    if (global->binding == ir::BindingPoint{scene_group, binding} && global->space == ir::AddressSpace::uniform &&
        layout && layout->name.starts_with(type) && (layout->size + 15) / 16 * 16 == bytes)
      return global;
  }
  return nullptr;
}

void check_texture(const Buffer& buffer, const FrameTexture& texture, const Frame& frame, bool recorded) {
  const auto refuse = [&](const std::string& fault, std::string hint = {}) {
    fail(Code::bad_value, {}, fmt::format("the scene's {} texture {}", buffer.name, fault), std::move(hint));
  };
  const Size own = texture.size, wanted = frame.source.size;
  if (own != wanted)
    refuse(fmt::format("is {}x{}, but the source is {}x{}", own.width, own.height, wanted.width, wanted.height));
  if (!std::ranges::contains(buffer.formats, texture.format, &Format::format)) {
    std::vector<std::string> names;
    for (const Format& each : buffer.formats) names.emplace_back(each.name);
    refuse(fmt::format("cannot have the format {:#x}", std::to_underlying(texture.format)),
           "use one of " + join(names));
  }
  if (!(texture.usage & WGPUTextureUsage_TextureBinding)) refuse("needs the usage TextureBinding");
  if (recorded && !texture.view) refuse("has no view");
  if (recorded && texture.view == frame.target.view) refuse("cannot be the target");
}

}  // namespace

std::optional<PassInput> scene_input(std::string_view name) {
  return name.starts_with(prefix) ? find_buffer(name.substr(prefix.size()), &Buffer::name) : std::nullopt;
}

std::optional<PassInput> scene_input(const ir::Variable& variable) {
  return variable.binding->group == scene_group ? find_buffer(variable.name, &Buffer::variable) : std::nullopt;
}

std::vector<std::string> scene_input_names() {
  std::vector<std::string> names;
  for (const Buffer& buffer : buffers) names.push_back(fmt::format("{}{}", prefix, buffer.name));
  return names;
}

std::optional<std::uint32_t> join_view_to_settings(ir::Module& module, ir::VariableRef& settings) {
  const ir::VariableRef view = uniform_at(module, 0, "View", sizeof(ViewUniforms));
  const ir::VariableRef globals = uniform_at(module, 1, "Globals", sizeof(GlobalUniforms));
  if (!view && !globals) return std::nullopt;

  const std::uint32_t start = settings ? (ir::size_of(settings->type) + 15) / 16 * 16 : 0;
  std::vector<ir::VariableRef> parts;
  std::vector<ir::Member> members;
  const auto add = [&](const ir::VariableRef& part, std::string name, std::size_t bytes) {
    if (bytes == 0) return;
    parts.push_back(part);
    members.push_back({.name = std::move(name),
                       .type = part ? part->type : ir::scalar_type(ir::Scalar::f32),
                       .align = 16,
                       .size = static_cast<std::uint32_t>(bytes)});
  };
  add(settings, "own", start);
  add(view, "view", sizeof(ViewUniforms));
  add(globals, "globals", sizeof(GlobalUniforms));

  ir::Variable joined = *(view ? view : globals);
  joined.name = "settings";
  joined.type = struct_type(ir::make_struct("SettingsAndView", std::move(members)));
  joined.binding = settings_binding;
  settings = ir::make_variable(std::move(joined));
  ir::Substitution substitution;
  for (std::uint32_t i = 0; i < parts.size(); ++i)
    if (parts[i]) substitution.replace(parts[i], member(use(settings), i));
  substitute(module, substitution);
  return start;
}

void pack_view(Instant& instant, const Frame& frame) {
  const std::optional<std::uint32_t> start = instant.effect->program->view_offset;
  if (!start) return;
  const FeedState fed = instant.fed.value_or(FeedState{});
  const ViewAndGlobals values{view_of(frame), global_uniforms(frame.time, fed.delta.value_or(1.0 / 60), fed.frames)};
  instant.settings.resize(*start + sizeof values);
  std::memcpy(&instant.settings[*start], &values, sizeof values);
}

void check_scene(const Frame& frame, bool recorded) {
  if (!frame.scene) return;
  for (const Buffer& buffer : buffers)
    if (const FrameTexture& texture = *frame.scene.*buffer.texture; is_given(texture))
      check_texture(buffer, texture, frame, recorded);
}

const FrameTexture* scene_texture(const Frame& frame, const PassInput& input) {
  const FrameTexture* texture = frame.scene ? &(*frame.scene.*buffers[input.index].texture) : nullptr;
  return texture && is_given(*texture) ? texture : nullptr;
}

ImageRef stand_in_for(const Frame& frame, const PassInput& input) {
  static const ImageRef white = std::make_shared<const Image>(
      Image{.size = {1, 1}, .format = PixelFormat::rgba8, .pixels = std::vector(4, std::byte{255})});
  const bool is_depth = buffers[input.index].texture == &SceneBuffers::depth;
  return is_depth && view_of(frame).far_depth == 1 ? white : nullptr;
}

SceneBuffers full_scene(Size size) {
  SceneBuffers scene = empty_scene(size);
  for (const Buffer& buffer : buffers) {
    (scene.*buffer.texture).size = size;
    (scene.*buffer.texture).format = buffer.formats[0].format;
  }
  return scene;
}

SceneNeeds scene_needs(const Stack& stack) {
  SceneNeeds needs;
  for (const auto& [entry, phase] : stack.order()) {
    if (!entry->active()) continue;
    const EffectProgram& program = *entry->effect()->program;
    needs.jitter |= program.wants_jitter;
    for (const EffectPass& pass : program.passes)
      for (const PassInput& input : pass.inputs)
        if (input.kind == PassInput::Kind::scene) needs.*buffers[input.index].needed = true;
  }
  return needs;
}

Vec2 jitter_for(std::uint64_t frame) {
  // A lattice, centred on the pixel. Its count is prime, so it meets an edge of any common slope at evenly spaced
  // places.
  constexpr std::uint64_t count = 17;
  const auto along = [&](std::uint64_t stride) {
    const float share = static_cast<float>(frame % count * stride % count) / count;
    return share < 0.5F ? share : share - 1;
  };
  return {along(7), along(4)};
}

}  // namespace lacquer
