#include "materials/programs.h"

#include <algorithm>
#include <atomic>

#include "base/failure.h"
#include "base/schema.h"
#include "materials/parts.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/transform/link.h"
#include "shader/wgsl/writer.h"

namespace lacquer {
namespace {

/// Those that the program declares itself.
std::vector<ir::VariableRef> own_globals(const MaterialProgram& program) {
  std::vector<ir::VariableRef> globals;
  if (program.values) globals.push_back(program.values);
  for (const MaterialProgram::Texture& each : program.textures)
    globals.append_range(std::array{each.texture, each.sampler});
  return globals;
}

bool is_from_renderer(const ir::Variable& global) {
  return is_embedded(global.where) && global.binding && (global.binding->group == 1 || global.binding->group == 3);
}

/// Notes what it reads of the renderer's, and refuses anything that nobody would bind.
void survey_globals(MaterialProgram& program) {
  const std::vector<ir::VariableRef> own = own_globals(program);
  for (const ir::VariableRef& global : ir::reach(functions_of(program)).globals) {
    const bool is_private = global->kind == ir::Variable::Kind::global && global->space == ir::AddressSpace::private_;
    if (is_private || std::ranges::contains(own, global)) continue;
    const std::string& name = global->name;
    if (!is_from_renderer(*global))
      fail(Code::contract, global->where, fmt::format("a material has nothing to give '{}'", name),
           "a code shader's inputs are its @param and @image lines, and a node's are its parameters");
    program.uses.time |= name == "globals" || name == "uniforms";
    program.uses.scene_color |= name == "color_buffer";
    program.uses.scene_buffers |= name == "depth_buffer" || name == "normal_buffer" || name == "motion_buffer";
  }
}

/// Links the program, and writes it out.
void link_and_write(MaterialProgram& program) {
  std::vector<ir::FunctionRef> functions = functions_of(program);
  functions.push_back(
      ir::Substitution().replace(graph_part("any_surface"), program.surface).function(graph_part("fragment")));
  ir::Module module = ir::link(std::move(functions));
  module.globals = own_globals(program);
  program.surface = module.functions[0];
  if (program.vertex_offset) program.vertex_offset = module.functions[1];
  program.wgsl = wgsl::write(module, {.for_wgpu = false});
}

}  // namespace

std::vector<ir::FunctionRef> functions_of(const MaterialProgram& program) {
  std::vector<ir::FunctionRef> functions{program.surface, program.vertex_offset};
  std::erase(functions, nullptr);
  return functions;
}

std::string digest_line(const MaterialProgram& program) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a, which is the same on every machine.
  for (const unsigned char byte : program.wgsl) hash = (hash ^ byte) * 0x100000001b3;
  return fmt::format("// @material digest={:016x}", hash);
}

MaterialRef Programs::finish(Draft draft) {
  static std::atomic<std::uint64_t> last_id = 0;
  MaterialProgram& program = draft.program;
  survey_globals(program);
  link_and_write(program);

  std::erase_if(by_digest_, [](const auto& each) { return each.second.expired(); });
  std::weak_ptr<const MaterialProgram>& known = by_digest_[digest_line(program)];
  std::shared_ptr<const MaterialProgram>& shared = draft.material.program = known.lock();
  if (!shared || shared->wgsl != program.wgsl) {
    program.id = ++last_id;
    known = shared = std::make_shared<const MaterialProgram>(std::move(program));
  }
  return std::make_shared<const Material>(std::move(draft.material));
}

std::string to_wgsl(const Material& material) {
  return fmt::format("{}\n\n{}", digest_line(*material.program), material.program->wgsl);
}

std::vector<std::byte> pack_values(const Material& material) {
  const ir::VariableRef& values = material.program->values;
  std::vector<std::byte> bytes(values ? (ir::size_of(values->type) + 15) / 16 * 16 : 0);
  for (std::size_t i = 0; i < material.params.size(); ++i) pack(material.params[i], material.values[i].numbers, bytes);
  return bytes;
}

Result<MaterialRef> with_values(const MaterialRef& material, const std::vector<Setting>& settings) {
  return capture([&]() -> MaterialRef {
    if (!material) fail(Code::bad_value, {}, "there is no material to give values to");
    Material instance = *material;
    for (const auto& [name, value] : settings) {
      const std::size_t index = find_param(instance.params, name, instance.name);
      instance.values[index] = unwrap(coerce(instance.params[index], value));
    }
    return std::make_shared<const Material>(std::move(instance));
  });
}

}  // namespace lacquer
