// A shader is read as it would be for an effect. What the frame would have given it then comes from the mesh, from
// `uniforms` and from the material's own bindings.

#include "materials/code_material.h"

#include <lacquer/code_material.h>

#include <algorithm>
#include <filesystem>

#include "effects/inject.h"
#include "effects/load_effect.h"
#include "effects/passes.h"
#include "effects/settings.h"
#include "materials/parts.h"
#include "materials/programs.h"
#include "materials/texture_file.h"
#include "shader/analysis/mutation.h"
#include "shader/ir/build.h"
#include "shader/ir/builtin.h"
#include "shader/ir/walk.h"
#include "shader/reflect.h"
#include "shader/transform/transforms.h"

namespace lacquer {
namespace {

using ir::ExprRef;
using ir::FunctionRef;
using ir::VariableRef;

wgsl::Shader read_code(const SourceRef& source, const LibraryDesc& library, FileVersions& files) {
  wgsl::Shader shader = read_watched(source, library, files);
  // A shader with a vertex stage is no effect, so it still has its own declaration of `uniforms`.
  Injector injector(shader, source);
  for (const VariableRef& global : ir::bindings_of(shader.module)) {
    ir::PartSubstitution fed;
    if (global->binding == uniforms_binding) substitute(shader.module, fed.replace(global, injector.uniforms(*global)));
  }
  injector.finish();
  return shader;
}

FunctionRef fragment_entry(const ir::Module& module, const Declarations& declared, const SourceRef& source) {
  if (declared.passes.size() > 1) fail(Code::unsupported, declared.passes[0].where, "a material has only one pass");
  std::vector<FunctionRef> entries = ir::entry_points_of(module);
  std::erase_if(entries, [](const FunctionRef& entry) { return entry->stage != ir::Stage::fragment; });
  if (entries.size() == 1) return entries[0];
  fail(Code::contract, entries.empty() ? Location{source} : entries[1]->where,
       "a code shader needs exactly one @fragment function");
}

ExprRef mesh_input(std::uint32_t index) { return ir::member(ir::call(code_part("mesh_inputs"), {}), index); }

/// A vec2 is the UV wherever the mesh has something else, as it is for a full-screen pass.
ExprRef input_of(const std::string& name, const ir::Type& type, const ir::Interface& interface, const Location& where) {
  if (type.structure) {
    std::vector<ExprRef> members;
    for (const ir::Member& each : type.structure->members)
      members.push_back(input_of(each.name, each.type, each.interface, each.where));
    return ir::construct(type, std::move(members));
  }
  if (interface.builtin == "front_facing") return ir::call(code_part("faces_front"), {});
  const std::vector<ir::Member>& given = code_part("mesh_inputs")->result.structure->members;
  auto found = std::ranges::find_if(given, [&](const ir::Member& each) {
    return each.interface.builtin == interface.builtin && each.interface.location == interface.location &&
           each.type == type;
  });
  if (found == given.end() && type == floats(2)) found = std::ranges::find(given, "uv", &ir::Member::name);
  if (found == given.end())
    fail(Code::contract, where, fmt::format("a mesh has no input '{}'", name),
         "inputs need the location and type that they have in bevy_pbr::forward_io::VertexOutput");
  return mesh_input(static_cast<std::uint32_t>(found - given.begin()));
}

/// What the entry point writes at location 0.
ExprRef color_of(const ir::Function& entry, ExprRef result) {
  bool is_color = entry.result_interface.location == 0U;
  if (const ir::StructRef& outputs = entry.result.structure) {
    const auto found = std::ranges::find(outputs->members, std::optional(0U),
                                         [](const ir::Member& each) { return each.interface.location; });
    is_color = found != outputs->members.end();
    if (is_color) result = ir::member(result, static_cast<std::uint32_t>(found - outputs->members.begin()));
  }
  if (!is_color || result->type != floats(4))
    fail(Code::contract, entry.where, "a code shader must return a vec4<f32> at location 0");
  return result;
}

/// An entry point starts with its private variables fresh, and a ray tracer calls a material more than once.
ir::Block reset_privates(const FunctionRef& entry) {
  const ir::Reach all = ir::reach(entry);
  ir::VariableSet changed;
  for (const FunctionRef& function : all.functions) changed.merge(ir::mutated_in(function->body));
  ir::Block resets;
  for (const VariableRef& global : all.globals) {
    if (global->space != ir::AddressSpace::private_ || !changed.contains(global.get())) continue;
    const ExprRef start = global->initializer ? global->initializer : ir::construct(global->type);
    if (!is_embedded(global->where)) resets.push_back({ir::Assign{ir::use(global), start}});
  }
  return resets;
}

FunctionRef as_surface(const FunctionRef& entry, ColorSpace space) {
  std::vector<ExprRef> inputs;
  for (const VariableRef& each : entry->parameters)
    inputs.push_back(input_of(each->name, each->type, each->interface, each->where));
  const ExprRef color = color_of(*entry, ir::call(as_helper(entry, "shade"), std::move(inputs)));
  const FunctionRef shown = code_part(space == ColorSpace::srgb ? "shown_srgb" : "shown_linear");
  return function_giving("surface", ir::call(shown, {color}), reset_privates(entry));
}

/// Makes the settings the material's values, but for those that follow the clock or the pointer.
ExprRef bind_settings(const VariableRef& settings, std::vector<Param> params, Draft& draft) {
  const bool is_struct = settings->type.structure != nullptr;
  ir::StructRef layout = settings->type.structure;
  if (!is_struct) layout = ir::make_struct("Values", {{.name = settings->name, .type = settings->type}});
  draft.declare_values(ir::struct_type(layout));
  const auto stored = [&](std::string_view name) -> ExprRef {
    const auto found = std::ranges::find(layout->members, name, &ir::Member::name);
    if (found == layout->members.end()) return nullptr;
    return ir::member(ir::use(draft.program.values), static_cast<std::uint32_t>(found - layout->members.begin()));
  };

  std::vector<ExprRef> members;
  for (const ir::Member& member : layout->members) {
    ExprRef value = stored(member.name);
    const auto param = std::ranges::find(params, member.name, &Param::name);
    if (param != params.end() && param->feed != Feed::none) {
      value = ir::call(code_part(fmt::format("fed_{}", to_string(param->feed))), {});
      if (value->type != member.type) value = ir::construct(member.type, {value});
      params.erase(param);
    } else if (param != params.end() && param->clock && member.type == floats(1)) {
      ExprRef rate = ir::constant(floats(1), 1.0);
      if (const ExprRef given = stored(param->clock->rate)) rate = ir::construct(floats(1), {given});
      value = ir::call(code_part("ticked"), {value, rate, ir::constant(floats(1), param->clock->wrap)});
    }
    members.push_back(std::move(value));
  }
  for (const Param& param : params) draft.material.values.push_back(param.default_value);
  draft.material.params = std::move(params);
  return is_struct ? ir::construct(settings->type, std::move(members)) : members[0];
}

/// Moves each image to a binding of the material's, with that binding's sampler. The frame is white.
class ImageBinder : public ir::PartSubstitution {
 public:
  using Loader = std::function<std::optional<MaterialTexture>(const ir::Variable&)>;

  ImageBinder(Draft& draft, Loader load) : draft_(draft), load_(std::move(load)) {}

  FunctionRef function(const FunctionRef& original) override {
    if (original->name != "on_quad" || !is_embedded(original->where)) return PartSubstitution::function(original);
    // GLSL's inputs, which an effect gets from a square.
    if (!on_mesh_) {
      on_mesh_ = ir::make_function({.name = "on_mesh",
                                    .parameters = original->parameters,
                                    .result = original->result,
                                    .body = code_part("mesh_inputs")->body});
    }
    return on_mesh_;
  }

  ExprRef expr(const ExprRef& original) override {
    if (original->op != ir::Op::builtin) return PartSubstitution::expr(original);
    const auto image =
        std::ranges::find(original->args, ir::Type::Kind::texture, [](const ExprRef& arg) { return arg->type.kind; });
    if (image == original->args.end()) return PartSubstitution::expr(original);
    const ir::Variable& variable = *(*image)->variable();
    if (variable.binding == source_binding && original->builtin().name == "textureDimensions")
      return ir::call(code_part("frame_size"), {});
    const bool is_plain = variable.type.texture == ir::TextureType{} && variable.type.scalar == ir::Scalar::f32;
    const std::optional<MaterialTexture> texture = is_plain ? load_(variable) : std::nullopt;
    if (!texture) return PartSubstitution::expr(original);

    const MaterialProgram::Texture bound = unwrap(capture([&] { return draft_.bind(*texture); }), variable.where);
    std::vector<ExprRef> args = original->args;
    for (ExprRef& arg : args) {
      const bool is_sampler = arg->type.is(ir::Type::Kind::sampler);
      arg = arg->type.is_handle() ? ir::use(is_sampler ? bound.sampler : bound.texture) : expr(arg);
    }
    return ir::call(original->builtin().name, original->type, std::move(args));
  }

 private:
  Draft& draft_;
  Loader load_;
  FunctionRef on_mesh_;
};

}  // namespace

Draft draft_code(const SourceRef& source, const Shelf& shelf, FileVersions& files) {
  const wgsl::Shader shader = read_code(source, shelf.library.state().desc, files);
  Declarations declared = read_declarations(shader.comments);
  const ColorSpace space = declared.effect.encoding.space;
  const FunctionRef entry = ir::resolve_overrides(fragment_entry(shader.module, declared, source));
  const VariableRef settings = find_settings(shader.module);
  std::vector<Param> params = describe_params(settings, declared);

  std::map<std::string, MaterialTexture> images;
  for (const Declarations::Image& image : declared.images) {
    const auto param = std::ranges::find(params, image.name.text(), &Param::name);
    const std::string& path = param->default_value.text;
    const TextureRole role = image.data || space == ColorSpace::srgb ? TextureRole::data : TextureRole::color;
    images[param->name] = {path.empty() ? white_texture(TextureData::Kind::flat)
                                        : shelf.texture(path, role, TextureData::Kind::flat, files)};
    params.erase(param);
  }

  Draft draft{.material = {.name = std::filesystem::path(source->name).stem().string(),
                           .path = source->name,
                           .domain = MaterialDomain::unlit}};
  ImageBinder binder(draft, [&](const ir::Variable& texture) -> std::optional<MaterialTexture> {
    if (images.contains(texture.name)) return images.at(texture.name);
    if (texture.binding == source_binding) return MaterialTexture{white_texture(TextureData::Kind::flat)};
    return std::nullopt;
  });
  if (settings) binder.replace(settings, bind_settings(settings, std::move(params), draft));
  draft.program.surface = binder.function(ir::bind_handle_parameters(as_surface(entry, space)));
  return draft;
}

Result<MaterialRef> compile_code_material(const ShaderText& text, const Library& library) {
  return capture([&] {
    return Programs().finish(draft_code(source_of(text), {library}, unsaved_files(library, "material", text)));
  });
}

}  // namespace lacquer
