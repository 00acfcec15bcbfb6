#pragma once

#include <lacquer/diagnostic.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lacquer {

namespace wgsl {
struct Shader;
}

struct ShaderText {
  std::string_view name;  ///< Its path, if it is on disk.
  std::string_view text;  ///< UTF-8, with no byte-order mark.
  bool on_disk = false;
};

struct Translation {
  /// An effect as an author would write it: it may import, have annotations, and use `uniforms` and `@param` names.
  std::string wgsl;
  std::shared_ptr<const wgsl::Shader> shader;  ///< For Lacquer's own back ends, which skip the text.
};

/// An input that a language gives every shader.
struct BuiltinUniform {
  std::string name;
  std::string type;  ///< As that language spells it.
  std::string description;
};

/// Words for an editor to colour.
struct SyntaxRule {
  enum class Kind { keyword, type, function };

  Kind kind = Kind::keyword;
  std::vector<std::string> words;
};

/// A shader language. Add yours to LibraryDesc::backends, and its files are effects like any other.
class ShaderBackend {
 public:
  virtual ~ShaderBackend() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  /// Without the first dot, in lower case.
  [[nodiscard]] virtual std::vector<std::string> extensions() const = 0;
  [[nodiscard]] virtual Result<Translation> translate(const ShaderText& source) const = 0;

  /// Whether the code, as opposed to its comments, is in this language. Asked only if the extension does not settle it.
  [[nodiscard]] virtual bool recognizes(const ShaderText& /*source*/) const { return false; }
  [[nodiscard]] virtual std::vector<BuiltinUniform> builtin_uniforms() const { return {}; }
  [[nodiscard]] virtual std::vector<SyntaxRule> syntax_tokens() const { return {}; }
};
using ShaderBackendRef = std::shared_ptr<const ShaderBackend>;
using ShaderBackends = std::vector<ShaderBackendRef>;

/// "WGSL" and "Bevy", which every library has, and then `added`.
[[nodiscard]] ShaderBackends all_backends(const ShaderBackends& added = {});

/// Of the back ends with the file's extension, or of all if none has it: the last that recognises the code. Failing
/// that, the last with that extension, or WGSL.
[[nodiscard]] ShaderBackendRef find_backend(const ShaderText& source, const ShaderBackends& added = {});

}  // namespace lacquer
