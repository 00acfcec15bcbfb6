#pragma once

#include <map>

#include "effects/declarations.h"
#include "effects/inject.h"
#include "glsl/interface.h"
#include "glsl/orient.h"
#include "glsl/spirv/reader.h"

namespace lacquer::glsl {

/// What a `sampler2D` is bound to.
struct Channel {
  std::string image;  ///< As a `@pass` line names it. Empty for an image parameter.
  std::string file;   ///< That parameter's default.
  Reading reading;
  std::string refusal;  ///< Why the shader cannot use it, if it cannot.
};

/// One fragment shader, and what its dialect adds to it.
struct PassCode {
  enum class Dialect : std::uint8_t { plain, toy, transition };

  Unit unit;
  Dialect dialect = Dialect::plain;
  Tokens before;  ///< May use what Lacquer declares on demand, as the author's code does.
  Tokens after;
  std::string name = "output";
  /// By the name of the uniform. Any other is an image parameter, except that in a shader with none the first is the
  /// frame.
  std::map<std::string, Channel> channels;
};

/// A pass, once it is compiled.
struct Compiled {
  PassCode code;
  spirv::Shader shader;
  std::vector<Declared> declared;
  bool is_vulkan = false;  ///< If so, y runs down and colours are linear light.

  /// Null if there is none.
  const spirv::Global* global(std::string_view name) const;
};

/// Declares those of `params` that the code does not.
Compiled compile_pass(PassCode code, const std::vector<ParamName>& params);

/// A shader with no code yet, and the comments that may hold annotations.
wgsl::Shader with_comments(const Tokens& comments);

/// Makes an effect of one or more passes of GLSL.
class Assembler {
 public:
  /// `comments` are the author's, and hold any annotations.
  Assembler(const SourceRef& source, const Tokens& comments);

  /// The last is called `output`.
  void add(PassCode pass);
  void annotate(std::string_view line) { inputs_.annotate(line); }
  wgsl::Shader finish(std::string_view description = {});

 private:
  ir::Function make_entry(const Compiled& pass);
  ir::FunctionRef bind_uniforms(const Compiled& pass, const ir::FunctionRef& entry);
  ir::FunctionRef bind_textures(const Compiled& pass, const ir::FunctionRef& entry);
  Channel channel_of(const Compiled& pass, const Declared& texture) const;
  ir::VariableRef make_resource(const ir::Variable& original, std::string name);
  ir::FunctionRef show_opaque(const ir::FunctionRef& entry);

  wgsl::Shader shader_;
  Declarations declared_;  ///< By the author.
  std::string effect_line_;
  std::vector<ParamName> params_;
  Injector inputs_;
  std::uint32_t next_binding_ = 0;
  bool is_vulkan_ = false;
  bool reads_frame_ = false;
};

}  // namespace lacquer::glsl
