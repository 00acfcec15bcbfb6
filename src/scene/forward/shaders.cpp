#include "scene/forward/shaders.h"

#include <utility>

#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/transform/link.h"
#include "shader/transform/transforms.h"
#include "shader/wgsl/reader.h"

namespace lacquer::scene {
namespace {

constexpr std::string_view entry_points[] = {"shadow",     "prepass", "solid", "peel",      "blend",
                                             "sky_motion", "sky",     "halve", "composite", "accumulate"};
constexpr ir::BindingPoint globals_binding{1, 1}, uniforms_binding{3, 0};

ir::Module read_for(const Variant& variant) {
  const MaterialProgram::Uses uses = variant.program ? variant.program->uses : MaterialProgram::Uses{};
  wgsl::ReadOptions options;
  for (const auto& [name, wanted] : {std::pair{"SPLIT", variant.shading.split},
                                     {"TRACED", variant.shading.traced},
                                     {"MASK", variant.coverage == Coverage::mask},
                                     {"BLEND", variant.coverage == Coverage::blend},
                                     {"UNLIT", variant.unlit},
                                     {"SPECULAR_TRANSMISSION", uses.specular_transmission},
                                     {"DIFFUSE_TRANSMISSION", uses.diffuse_transmission},
                                     {"CLEARCOAT", uses.clearcoat},
                                     {"ANISOTROPY", uses.anisotropy}})
    if (wanted) options.defines[name] = "true";
  return wgsl::read(embedded_source(draws_meshes(variant.pass) ? "scene/mesh.wgsl" : "scene/screen.wgsl"), options)
      .module;
}

/// The same function, on the clock of the frame before.
ir::FunctionRef a_frame_ago(const ir::FunctionRef& function, const ir::Module& host) {
  ir::Substitution earlier;
  for (const ir::VariableRef& global : ir::reach(function).globals) {
    if (global->binding == globals_binding) earlier.replace(global, use(host.global("previous_globals")));
    if (global->binding == uniforms_binding) earlier.replace(global, use(host.global("previous_uniforms")));
  }
  return earlier.function(function);
}

bool discards(const ir::FunctionRef& root) {
  bool found = false;
  for (const ir::FunctionRef& function : ir::reach(root).functions)
    ir::for_each_stmt(function->body, [&](const ir::Stmt& stmt) { found = found || stmt.as<ir::Discard>(); });
  return found;
}

}  // namespace

bool has_holes(const Variant& variant) {
  const MaterialProgram* program = variant.program.get();
  return variant.coverage != Coverage::opaque ||
         (program && (program->uses.specular_transmission || discards(program->surface)));
}

Stages link_stages(const Variant& variant) {
  const ir::Module host = read_for(variant);
  ir::Substitution material;
  if (variant.program) material.replace(host.function("material_surface"), variant.program->surface);
  if (const ir::FunctionRef offset = variant.program ? variant.program->vertex_offset : nullptr) {
    material.replace(host.function("material_offset"), offset);
    if (variant.pass == Pass::prepass)
      material.replace(host.function("previous_material_offset"), a_frame_ago(offset, host));
  }

  const bool is_shadow = variant.pass == Pass::shadow;
  std::vector entries{host.function(is_shadow ? "from_light" : draws_meshes(variant.pass) ? "from_camera" : "cover")};
  if (!is_shadow || has_holes(variant))
    entries.push_back(host.function(entry_points[std::to_underlying(variant.pass)]));
  for (ir::FunctionRef& entry : entries) entry = ir::resolve_overrides(material.function(entry));

  // Only once the copies of `point` are one can it be told what is dead.
  entries = ir::link(std::move(entries)).functions;
  for (ir::FunctionRef& entry : entries) entry = ir::unroll_loops(ir::remove_dead_code(entry));
  entries.resize(2);
  return {entries[0], entries[1]};
}

}  // namespace lacquer::scene
