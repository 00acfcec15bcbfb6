#include "scene/rays/material_code.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "base/failure.h"
#include "shader/analysis/texture_call.h"
#include "shader/ir/build.h"
#include "shader/ir/checked.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/transform/link.h"
#include "shader/transform/transforms.h"
#include "shader/transform/without_derivatives.h"
#include "shader/wgsl/reader.h"

namespace lacquer::scene::rays {
namespace {

using Kind = ir::Type::Kind;

const ir::Module& parts() {
  static const ir::Module module = wgsl::read(embedded_source("rays/material_parts.wgsl")).module;
  return module;
}

ir::ExprRef number(std::size_t value) {
  return ir::constant(ir::scalar_type(ir::Scalar::u32), static_cast<std::int64_t>(value));
}

/// A value of that type, from so many bytes into the material's words. Drivers drop the loads that are not used.
ir::ExprRef load(const ir::Type& type, std::size_t offset) {
  if (type.scalar == ir::Scalar::f16) fail(Code::unsupported, {}, "rays cannot read a material's f16 values");
  if (type.is(Kind::scalar))
    return ir::checked::bitcast(type, ir::call(parts().function("material_word"), {number(offset / 4)}), {});
  std::vector<ir::ExprRef> pieces;
  if (type.is(Kind::structure)) {
    for (const ir::Member& member : type.structure->members)
      pieces.push_back(load(member.type, offset + member.offset));
  } else {
    const std::uint32_t stride = type.is(Kind::vector) ? 4 : ir::stride_of(type);
    for (std::uint32_t i = 0; i < ir::indexed_count(type); ++i)
      pieces.push_back(load(ir::indexed_type(type), offset + i * stride));
  }
  return ir::construct(type, std::move(pieces));
}

class LayerReads : public ir::Rewriter {
 public:
  explicit LayerReads(const MaterialProgram& program) : textures_(program.textures) {}

  ir::ExprRef expr(const ir::ExprRef& original) override {
    const auto call = ir::as_texture_call(*original);
    if (!call || call->kind != ir::TextureCall::Kind::sample || call->offset) return Rewriter::expr(original);
    const auto found = std::ranges::find(textures_, call->texture, &MaterialProgram::Texture::texture);
    if (found == textures_.end()) return Rewriter::expr(original);
    return ir::call(parts().function("sample_layer"), {number(found - textures_.begin()), expr(call->coordinates)});
  }

 private:
  const std::vector<MaterialProgram::Texture>& textures_;
};

ir::ExprRef renamed(const ir::VariableRef& resource, std::string name) {
  ir::Variable copy = *resource;
  copy.name = std::move(name);
  copy.where = {};  // Or linking would take it for that of another program from the same file.
  return ir::use(ir::make_variable(std::move(copy)));
}

/// A shader runs a material once, so its private variables start afresh. Here it runs many times.
void reset_privates(std::span<const ir::VariableRef> globals, ir::Block& body) {
  for (const ir::VariableRef& global : globals)
    if (global->kind == ir::Variable::Kind::global && global->space == ir::AddressSpace::private_ &&
        !is_embedded(global->where))
      body.push_back(
          {ir::Assign{ir::use(global), global->initializer ? global->initializer : ir::construct(global->type)}});
}

ir::FunctionRef switch_over(const ir::Function& placeholder, std::span<const MaterialCase> cases,
                            bool (*is_wanted)(const MaterialCase&)) {
  ir::Switch choice{.selector = ir::use(placeholder.parameters[0])};
  for (const MaterialCase& each : cases)
    if (is_wanted(each))
      choice.cases.push_back(
          {.values = {each.program->id}, .body = {{ir::Return{ir::call(each.program->surface, {})}}}});
  choice.cases.push_back({.is_default = true, .body = placeholder.body});

  ir::Function made = placeholder;
  made.body = {{ir::Assign{ir::use(parts().global("first_word")), ir::use(placeholder.parameters[1])}},
               {std::move(choice)}};
  return ir::make_function(std::move(made));
}

}  // namespace

std::string texture_name(std::uint32_t program, std::size_t texture) {
  return fmt::format("texture_{}_of_{}", texture, program);
}

std::string sampler_name(std::uint32_t program, std::size_t texture) {
  return fmt::format("sampler_{}_of_{}", texture, program);
}

TracedProgramRef trace_program(const MaterialProgram& program) {
  const ir::VariableRef discarded = ir::make_private("discarded", ir::scalar_type(ir::Scalar::boolean));
  ir::FunctionRef code = ir::without_derivatives(ir::bind_handle_parameters(program.surface));
  code = ir::lower_discard(LayerReads(program).function(ir::unroll_loops(code)), discarded, false);
  const std::vector<ir::VariableRef> globals = ir::reach(code).globals;

  static std::atomic<std::uint32_t> next_id = 0;
  TracedProgram traced{.id = next_id++,
                       .source = program.id,
                       .emits = program.uses.emissive,
                       .discards = std::ranges::contains(globals, discarded)};
  ir::Function whole{.name = "material", .result = code->result};
  reset_privates(globals, whole.body);
  ir::Substitution rebind;
  if (program.values) {
    const ir::VariableRef values = ir::make_private("values", program.values->type);
    whole.body.push_back({ir::Assign{ir::use(values), load(values->type, 4 * program.textures.size())}});
    rebind.replace(program.values, ir::use(values));
  }
  for (std::size_t i = 0; i < program.textures.size(); ++i) {
    const auto& [texture, sampler, kind] = program.textures[i];
    if (std::ranges::contains(globals, texture) || std::ranges::contains(globals, sampler))
      traced.bound_textures.push_back(i);
    rebind.replace(texture, renamed(texture, texture_name(traced.id, i)));
    if (sampler) rebind.replace(sampler, renamed(sampler, sampler_name(traced.id, i)));
  }

  ir::ExprRef surface = ir::let(whole.body, "surface", ir::call(rebind.function(code), {}));
  if (traced.discards) surface = ir::call(parts().function("cut_away_if"), {ir::use(discarded), surface});
  whole.body.push_back({ir::Return{surface}});
  traced.surface = ir::make_function(std::move(whole));
  return std::make_shared<const TracedProgram>(std::move(traced));
}

ir::FunctionRef link_materials(const ir::FunctionRef& entry, std::span<const MaterialCase> cases) {
  using Wanted = bool (*)(const MaterialCase&);
  static const std::map<std::string, Wanted> switches{
      {"any_material", [](const MaterialCase&) { return true; }},
      {"see_through_material", [](const MaterialCase& each) { return each.see_through; }},
      {"emissive_material", [](const MaterialCase& each) { return each.program->emits; }}};
  ir::Substitution fill;
  for (const ir::FunctionRef& function : ir::reach(entry).functions)
    if (const auto found = switches.find(function->name); found != switches.end())
      fill.replace(function, switch_over(*function, cases, found->second));
  return ir::link({fill.function(entry)}).functions[0];
}

}  // namespace lacquer::scene::rays
