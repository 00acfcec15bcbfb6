#pragma once

// What a shader in any language may use without declaring it: `uniforms`, and the names of its `@param` lines.
// Both become members of the settings uniform, so that the result is an ordinary effect.

#include <lacquer/param.h>

#include "shader/transform/part_substitution.h"
#include "shader/wgsl/reader.h"

namespace lacquer {

/// Where code shaders have `ShaderUniforms`.
inline constexpr ir::BindingPoint uniforms_binding{3, 0};

/// What a `@param` line declares.
struct ParamName {
  std::string name;
  ir::Type type;
  Location where;
};
std::vector<ParamName> param_names(std::span<const Location> comments);

/// Gathers a shader's inputs, and then puts them into it.
class Injector {
 public:
  /// `source` is the file that the shader came from.
  Injector(wgsl::Shader& shader, SourceRef source);

  /// Makes a global a parameter. With no `@param` line, its initialiser is its default. Each scalar or vector in it is
  /// a parameter of its own. Globals of one name are one parameter.
  void add_param(const ir::VariableRef& variable, std::string name);
  /// The value of a hidden parameter that the renderer adds to.
  ir::ExprRef fed(const std::string& name, Feed feed);
  /// What stands for a `ShaderUniforms` of the shader's own declaration.
  ir::ExprRef uniforms(const ir::Variable& declared);
  /// The texture at binding 0, which is declared if it has to be.
  ir::VariableRef source_texture();
  /// Its size as a vec2f, in the form that lets a read of the own pixel be proved.
  ir::ExprRef resolution();
  /// Adds an annotation.
  void annotate(std::string_view line) { (annotations_ += line) += '\n'; }

  void finish();

 private:
  struct Loose {
    ir::VariableRef variable;
    std::string name;
    std::string options;
  };

  void add_members(const Loose& loose, const std::string& name, const ir::Type& type, std::size_t first_scalar);
  ir::ExprRef value_of(const ir::VariableRef& settings, const std::string& name, const ir::Type& type) const;

  wgsl::Shader& shader_;
  SourceRef source_;
  std::vector<ParamName> described_;
  std::vector<Loose> loose_;
  std::vector<ir::Member> members_;
  ir::VariableRef source_texture_;
  std::string annotations_;
};

/// Reads WGSL, and gives it what it uses of those.
wgsl::Shader read_with_inputs(const SourceRef& source, wgsl::ReadOptions options);

/// Applies a substitution to all of a module's functions.
void substitute(ir::Module& module, ir::Rewriter& substitution);

}  // namespace lacquer
