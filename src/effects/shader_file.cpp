#include <lacquer/shader_file.h>

#include <algorithm>
#include <filesystem>

#include "base/annotation.h"
#include "base/failure.h"
#include "effects/filter_shader.h"
#include "effects/load_effect.h"
#include "shader/wgsl/writer.h"

namespace lacquer {
namespace {

/// Cut at anything that WGSL takes for the end of a line, so that all of it stays a comment.
std::string as_comment(std::string_view text) {
  for (const std::string_view line_end : {"\r", "\v", "\f", "\u0085", "\u2028", "\u2029"})
    text = text.substr(0, text.find(line_end));
  return fmt::format("// {}\n", text);
}

}  // namespace

Result<ShaderFile> compile_shader(const std::string& path, const LibraryDesc& desc) {
  return capture([&] {
    const SourceRef source = read_source(path);
    const wgsl::Shader shader = read_shader(source, desc);
    const auto has = [&](ir::Stage stage) {
      return std::ranges::contains(shader.module.functions, stage, &ir::Function::stage);
    };
    bool is_effect = has(ir::Stage::fragment) && !has(ir::Stage::vertex);

    ShaderFile file;
    bool names_its_kind = false;
    for (const Annotation& line : Annotation::find_all(shader.comments)) {
      names_its_kind |= line.is("filter") || line.is("morph");
      is_effect |= names_its_kind || line.is("effect") || line.is("pass");
      file.wgsl += as_comment(line.where().text());
    }
    // A filter's parameters need a uniform, and without the prelude only a line can say what it is.
    Declarations declared;
    const ir::Module module = is_effect ? adapt_filter(shader.module, shader.comments, declared) : shader.module;
    if (declared.filter && !names_its_kind) file.wgsl += as_comment(declared.filter->is_morph ? "@morph" : "@filter");
    file.wgsl += (file.wgsl.empty() ? "" : "\n") + wgsl::write(module, {.for_wgpu = false});
    if (is_effect) file.effect = make_effect(std::filesystem::path(path).stem().string(), source, shader);
    return file;
  });
}

}  // namespace lacquer
