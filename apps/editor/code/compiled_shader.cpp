#include "editor/code/compiled_shader.h"

#include <lacquer/quad_shader.h>

#include <utility>

namespace lacquer::editor {

std::string_view CompiledShader::noun() const {
  constexpr std::string_view nouns[] = {"module",      "material nodes", "effect", "picture",
                                        "mesh shader", "UI filter",      "morph"};
  return is_for_quads ? "shader for quads" : nouns[std::to_underlying(file.kind)];
}

Result<CompiledShader> CompiledShader::of(const ShaderText& source, MaterialLibrary& materials) {
  CompiledShader compiled{std::string(source.name), std::string(source.text)};
  const Library& library = materials.library();
  const Result<QuadShaderRef> quad = compile_quad_shader(source, library);
  if (!quad) return std::unexpected(quad.error());
  if (*quad) {
    compiled.file.wgsl = (*quad)->wgsl;
    compiled.is_for_quads = true;
    return compiled;
  }

  Result<ShaderFile> file = compile_shader(source, library);
  if (!file) return std::unexpected(file.error());
  compiled.file = *std::move(file);
  if (compiled.file.kind != ShaderFile::Kind::nodes) return compiled;
  return materials.add_nodes(compiled.path, compiled.text).transform([&](std::vector<NodeTypeRef> nodes) {
    compiled.nodes = std::move(nodes);
    return std::move(compiled);
  });
}

}  // namespace lacquer::editor
