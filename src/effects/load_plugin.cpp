#include "effects/load_plugin.h"

#include <lacquer/plugin.h>

#include <algorithm>
#include <span>

#include "base/failure.h"
#include "base/shared_library.h"
#include "effects/program.h"

namespace lacquer {
namespace {

using Storage = Param::Storage;
using SharedLibraryRef = std::shared_ptr<const SharedLibrary>;

struct FieldType {
  ParamType type;
  Storage storage;
  int components;
};

/// By the number that plugin.h gives each.
constexpr FieldType field_types[] = {
    {ParamType::number, Storage::f32, 1},  {ParamType::integer, Storage::i32, 1}, {ParamType::integer, Storage::u32, 1},
    {ParamType::boolean, Storage::u32, 1}, {ParamType::vec2, Storage::f32, 2},    {ParamType::vec3, Storage::f32, 3},
    {ParamType::vec4, Storage::f32, 4},    {ParamType::color, Storage::f32, 3},   {ParamType::color, Storage::f32, 4},
};
static_assert(std::size(field_types) == LACQUER_RGBA + 1);

std::string text_of(const char* text) { return text ? text : ""; }

template <class T>
std::span<const T> span_of(const T* first, std::size_t count) {
  return {first, first ? count : 0};
}

std::string wgsl_type(const Param& param) {
  constexpr std::string_view scalars[] = {"f32", "i32", "u32", "f16"};
  const std::string_view scalar = scalars[std::to_underlying(param.storage)];
  return param.components == 1 ? std::string(scalar) : fmt::format("vec{}<{}>", param.components, scalar);
}

[[noreturn]] void refuse(std::string message, std::string hint = {}) {
  fail(Code::contract, {}, std::move(message), std::move(hint));
}

Param read_field(const LacquerField& field, ColorSpace space) {
  const std::string name = text_of(field.name);
  if (name.empty()) refuse("a field has no name");
  if (field.type >= std::size(field_types)) refuse(fmt::format("field '{}' has no type that plugin.h names", name));
  const auto [type, storage, components] = field_types[field.type];
  Param param{.name = name,
              .type = type,
              .hidden = (field.flags & LACQUER_HIDDEN) != 0,
              .description = text_of(field.description),
              .space = space,
              .storage = storage,
              .components = components,
              .offset = static_cast<std::uint32_t>(field.offset)};
  if (field.size != components * sizeof(float))
    refuse(fmt::format("field '{}' takes {} bytes, but its type, {}, takes {}", name, field.size, wgsl_type(param),
                       components * sizeof(float)),
           "every number is a float, an int32_t or a uint32_t");
  if (!(field.min <= field.max)) refuse(fmt::format("field '{}' has its minimum above its maximum", name));
  if (field.min < field.max) std::tie(param.min, param.max) = std::pair(field.min, field.max);
  if (field.step > 0) param.step = field.step;
  param.default_value = unwrap(coerce(param, std::vector(field.default_value, field.default_value + components)));
  return param;
}

void check_mirrors(const Param& field, const Param& member) {
  if (field.storage != member.storage || field.components != member.components)
    refuse(fmt::format("field '{}' is {}, but the shader's member in its place, '{}', is {}", field.name,
                       wgsl_type(field), member.name, wgsl_type(member)));
  if (field.offset != member.offset)
    refuse(fmt::format("field '{}' is at byte {}, but the shader's member in its place, '{}', is at byte {}",
                       field.name, field.offset, member.name, member.offset),
           field.offset > member.offset
               ? "list every member of the struct, in the shader's order"
               : fmt::format("put {} bytes of padding before it; WGSL starts a vec2 at a multiple of 8 bytes, and a "
                             "vec3 or a vec4 at a multiple of 16",
                             member.offset - field.offset));
}

/// Puts the fields in the place of the parameters that were made of the shader's members.
void describe_settings(const LacquerEffect& declared, Effect& effect) {
  const std::span fields = span_of(declared.fields, declared.field_count);
  const std::vector<Param> members(effect.params.begin(),
                                   std::ranges::find(effect.params, ParamType::image, &Param::type));
  for (std::size_t i = 0; i < std::max(fields.size(), members.size()); ++i) {
    if (i == fields.size()) refuse(fmt::format("no field is given for the shader's member '{}'", members[i].name));
    Param field = read_field(fields[i], effect.encoding.space);
    if (i == members.size()) refuse(fmt::format("field '{}' has no member in the shader's settings", field.name));
    check_mirrors(field, members[i]);
    if (field.offset + fields[i].size > declared.settings_size)
      refuse(fmt::format("field '{}' lies outside the struct's {} bytes", field.name, declared.settings_size));
    effect.params[i] = std::move(field);
  }
  for (const Param& member : members)
    if (member.clock)
      refuse(fmt::format("the shader's member '{}' is a clock", member.name), "advance it in the update function");
  for (const Param& param : effect.params)
    if (std::ranges::count(effect.params, param.name, &Param::name) > 1)
      refuse(fmt::format("two parameters are called '{}'", param.name));
  if (declared.settings_size > (effect.program->settings_bytes + 15) / 16 * 16)
    refuse(fmt::format("the struct takes {} bytes, but the shader's settings take {}", declared.settings_size,
                       effect.program->settings_bytes),
           "give every member a field, and a member in the shader");
}

void attach_update(const LacquerEffect& declared, const SharedLibraryRef& code, Effect& effect) {
  EffectProgram program = *effect.program;
  program.update = [code, update = declared.update, size = declared.settings_size](std::vector<std::byte>& settings,
                                                                                   double time, double delta) {
    const std::size_t shader_size = settings.size();
    settings.resize(std::max(shader_size, size));  // The struct may end in padding.
    const LacquerFrame frame{time, delta};
    update(settings.data(), &frame);
    settings.resize(shader_size);
  };
  program.accumulates = !(declared.flags & LACQUER_STATELESS);
  effect.has_history |= program.accumulates;
  effect.program = std::make_shared<const EffectProgram>(std::move(program));
}

void describe(const LacquerEffect& declared, const SharedLibraryRef& code, Effect& effect) {
  if (declared.phase < LACQUER_GI || declared.phase > LACQUER_OVERLAY) refuse("its phase is none that plugin.h names");
  effect.phase = static_cast<Phase>(declared.phase - LACQUER_GI);
  effect.order = declared.order;
  if (declared.description) effect.description = declared.description;
  describe_settings(declared, effect);
  if (declared.update) attach_update(declared, code, effect);
}

const LacquerPlugin& find_plugin(const std::string& path, const SharedLibrary& code) {
  const auto entry = reinterpret_cast<const LacquerPlugin* (*)()>(code.find("lacquer_plugin"));
  const LacquerPlugin* plugin = entry ? entry() : nullptr;
  if (!plugin)
    fail_in(Code::contract, path, "the library is not a Lacquer plugin", "end its source with LACQUER_PLUGIN(effects)");
  if (plugin->abi != LACQUER_PLUGIN_ABI)
    fail_in(Code::unsupported, path,
            fmt::format("the plugin is built for version {} of the interface, and this release has version {}",
                        plugin->abi, LACQUER_PLUGIN_ABI),
            "build it again with this release's plugin.h");
  return *plugin;
}

}  // namespace

bool is_effect_name(std::string_view name) {
  const auto suits = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-' || c >= 0x80; };
  return !name.empty() && std::ranges::all_of(name, suits);
}

std::vector<EffectRef> load_plugin(const std::string& path, const ReadShader& read_shader) {
  const auto code = std::make_shared<const SharedLibrary>(path);
  const LacquerPlugin& plugin = find_plugin(path, *code);
  std::vector<EffectRef> effects;
  for (const LacquerEffect& declared : span_of(plugin.effects, plugin.effect_count)) {
    const std::string name = text_of(declared.name);
    if (!is_effect_name(name))
      fail_in(Code::contract, path, fmt::format("an effect cannot be called '{}'", name),
              "use letters, digits, _ and -");
    if (std::ranges::contains(effects, name, &Effect::name))
      fail_in(Code::contract, path, fmt::format("two effects are called '{}'", name));

    Effect effect = *read_shader(name, make_source(fmt::format("{}({})", path, name), text_of(declared.wgsl)));
    if (const Result<> described = capture([&] { describe(declared, code, effect); }); !described)
      fail_in(described.error().code, path, fmt::format("in '{}', {}", name, described.error().message),
              described.error().hint);
    effects.push_back(std::make_shared<const Effect>(std::move(effect)));
  }
  return effects;
}

}  // namespace lacquer
