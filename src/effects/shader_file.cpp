#include <lacquer/shader_file.h>

#include <lacquer/morph.h>

#include <algorithm>
#include <filesystem>

#include "base/annotation.h"
#include "base/failure.h"
#include "effects/filter_shader.h"
#include "effects/library_state.h"
#include "effects/load_effect.h"
#include "effects/passes.h"
#include "effects/quad.h"
#include "shader/ir/builtin.h"
#include "shader/ir/walk.h"
#include "shader/reflect.h"
#include "shader/wgsl/writer.h"

namespace lacquer {
namespace {

using Kind = ShaderFile::Kind;

/// Cut at anything that WGSL takes for the end of a line, so that all of it stays a comment.
std::string as_comment(std::string_view text) {
  for (const std::string_view line_end : {"\r", "\v", "\f", "\u0085", "\u2028", "\u2029"})
    text = text.substr(0, text.find(line_end));
  return fmt::format("// {}\n", text);
}

/// Whether it uses the picture at binding 0 for more than its size.
bool reads_source(const ir::Module& module) {
  const auto is_source = [](const ir::ExprRef& arg) {
    const ir::Variable* root = ir::root_variable(*arg);
    return root && root->binding == source_binding;
  };
  bool reads = false;
  for (const ir::FunctionRef& function : ir::reach(ir::entry_points_of(module)).functions) {
    ir::for_each_expr(function->body, [&](const ir::Expr& expr) {
      const bool measures = expr.op == ir::Op::builtin && expr.builtin().name == "textureDimensions";
      reads |= !measures && std::ranges::any_of(expr.args, is_source);
    });
  }
  return reads;
}

Kind kind_of(const Effect& effect, const ir::Module& module) {
  if (is_morph(effect)) return Kind::morph;
  if (effect.program->filter) return Kind::filter;
  if (reads_source(module)) return Kind::effect;
  return on_quad(module).functions == module.functions ? Kind::picture : Kind::surface;
}

ShaderFile file_of(const SourceRef& source, const wgsl::Shader& shader) {
  const auto has = [&](ir::Stage stage) {
    return std::ranges::contains(shader.module.functions, stage, &ir::Function::stage);
  };
  bool is_effect = has(ir::Stage::fragment) && !has(ir::Stage::vertex);

  ShaderFile file{.kind = has(ir::Stage::fragment) ? Kind::surface : Kind::module};
  bool names_its_kind = false;
  for (const Annotation& line : Annotation::find_all(shader.comments)) {
    names_its_kind |= line.is("filter") || line.is("morph");
    is_effect |= names_its_kind || line.is("effect") || line.is("pass");
    if (line.is("node")) file.kind = Kind::nodes;
    file.wgsl += as_comment(line.where().text());
  }
  // A filter's parameters need a uniform, and without the prelude only a line can say what it is.
  Declarations declared;
  const ir::Module module = is_effect ? adapt_filter(shader.module, shader.comments, declared) : shader.module;
  if (declared.filter && !names_its_kind) file.wgsl += as_comment(declared.filter->is_morph ? "@morph" : "@filter");
  file.wgsl += (file.wgsl.empty() ? "" : "\n") + wgsl::write(module, {.for_wgpu = false});
  if (!is_effect) return file;
  file.effect = make_effect(std::filesystem::path(source->name).stem().string(), source, shader);
  file.kind = kind_of(*file.effect, module);
  return file;
}

}  // namespace

Result<ShaderFile> compile_shader(const std::string& path, const LibraryDesc& desc) {
  return capture([&] {
    const SourceRef source = read_source(path);
    return file_of(source, read_shader(source, desc));
  });
}

Result<ShaderFile> compile_shader(const ShaderText& text, const Library& library) {
  return capture([&] {
    const SourceRef source = source_of(text);
    return file_of(source, read_watched(source, library.state().desc, unsaved_files(library, "shader", text)));
  });
}

ShaderBackendRef backend_of(const ShaderText& text, const Library& library) {
  return find_backend(text, library.state().desc.backends);
}

Result<StarterShader> starter_shader(std::string_view kind) {
  constexpr std::array<std::string_view, 3> all[] = {{"effect", ".wgsl", "templates/effect.wgsl"},
                                                     {"filter", ".wgsl", "templates/filter.wgsl"},
                                                     {"morph", ".wgsl", "templates/morph.wgsl"},
                                                     {"node", ".node.wgsl", "templates/node.wgsl"},
                                                     {"shadertoy", ".glsl", "templates/shadertoy.glsl"}};
  for (const auto& [name, ending, file] : all)
    if (name == kind) return StarterShader{name, ending, embedded_source(file)->text};
  return std::unexpected(diagnose(Code::unknown_name, {}, fmt::format("there is no starter '{}'", kind)));
}

}  // namespace lacquer
