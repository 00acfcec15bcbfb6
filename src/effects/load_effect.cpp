#include "effects/load_effect.h"

#include <algorithm>

#include "base/failure.h"
#include "effects/filter_shader.h"
#include "effects/passes.h"
#include "effects/quad.h"
#include "effects/settings.h"

namespace lacquer {
namespace {

void check_entry_point(const ir::Module& module, const SourceRef& source, const Declarations::Pass& output) {
  if (output.where.source || module.function(output.entry)) return;
  const auto other = std::ranges::find(module.functions, ir::Stage::fragment, &ir::Function::stage);
  if (other != module.functions.end())
    fail(Code::contract, (*other)->where, "an effect's entry point must be called 'fragment'",
         fmt::format("rename it, or add the line `// @pass output entry={}`", (*other)->name));
  fail(Code::contract, {source}, "the shader has no entry point 'fragment'",
       "`lacquer new effect NAME` writes a working effect");
}

}  // namespace

EffectRef make_effect(std::string name, const SourceRef& source, const wgsl::Shader& shader) {
  Declarations declared = read_declarations(shader.comments);
  ir::Module module = adapt_filter(shader.module, shader.comments, declared);
  if (!declared.filter && !declared.passes.back().where.source) module = on_quad(std::move(module));
  check_entry_point(module, source, declared.passes.back());
  const ir::VariableRef settings = find_settings(module);
  Effect& effect = declared.effect;
  effect.name = std::move(name);
  effect.params = describe_params(settings, declared);
  if (declared.filter) finish_filter(shader.comments, declared);
  effect.program = std::make_shared<const EffectProgram>(build_passes(std::move(module), settings, declared));
  effect.has_history = std::ranges::any_of(effect.program->passes, &EffectPass::remembered);
  return std::make_shared<const Effect>(std::move(effect));
}

}  // namespace lacquer
