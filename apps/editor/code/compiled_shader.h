#pragma once

#include <lacquer/material.h>
#include <lacquer/shader_file.h>

namespace lacquer::editor {

/// A version of a shader's text that is free of errors, and what it turned out to be.
struct CompiledShader {
  std::string path, text;
  ShaderFile file;
  std::vector<NodeTypeRef> nodes;
  bool is_for_quads = false;

  ShaderText source() const { return {path, text, true}; }
  /// Such as "UI filter".
  std::string_view noun() const;

  /// `materials` gains the nodes that it declares.
  static Result<CompiledShader> of(const ShaderText& source, MaterialLibrary& materials);
};

}  // namespace lacquer::editor
