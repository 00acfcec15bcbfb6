#pragma once

// Shaders as a tool sees them: on disk, or as they are being written.

#include <lacquer/stack.h>

namespace lacquer {

struct ShaderFile {
  enum class Kind {
    module,   ///< Has no fragment stage.
    nodes,    ///< A module with `@node` lines.
    effect,   ///< Changes the picture that it is given.
    picture,  ///< An effect that never reads that picture, as most of ShaderToy's do not.
    surface,  ///< Takes a mesh's inputs, or has a vertex stage.
    filter,
    morph,
  };

  /// Standard WGSL with the imports folded in. It keeps the annotations, so an effect stays the same effect.
  std::string wgsl;
  /// Null for a module of helpers, or a shader with stages of its own and no `@effect` or `@pass` line.
  EffectRef effect;
  Kind kind = Kind::module;
};

/// Reads and checks any shader, whether or not it is an effect. Needs no device.
[[nodiscard]] Result<ShaderFile> compile_shader(const std::string& path, const LibraryDesc& desc = {});
/// The same for a text that need not be saved. If it is `on_disk`, imports and images are found from its name, as if it
/// were the file there. A Watcher of the library tells when one of its imports changes.
[[nodiscard]] Result<ShaderFile> compile_shader(const ShaderText& text, const Library& library);

/// Among the library's languages.
[[nodiscard]] ShaderBackendRef backend_of(const ShaderText& text, const Library& library);

struct NewDefaults {
  std::string text;
  std::vector<std::string> written;  ///< The others have no `@param` line in the text.
};
/// The text with these values as the defaults in its `@param` lines, and nothing else changed.
[[nodiscard]] Result<NewDefaults> with_defaults(const ShaderText& text, const Library& library,
                                                const std::vector<Setting>& values);

/// A working file to start from.
struct StarterShader {
  std::string_view kind;    ///< "effect", "filter", "morph", "node" or "shadertoy".
  std::string_view ending;  ///< Of its file's name.
  std::string text;
};
[[nodiscard]] Result<StarterShader> starter_shader(std::string_view kind);

}  // namespace lacquer
