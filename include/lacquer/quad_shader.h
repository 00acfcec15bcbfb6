#pragma once

// In the component lacquer::sprites.

#include <lacquer/library.h>

#include <optional>

namespace lacquer {

enum class QuadBlend {
  additive,  ///< Light, weighted by its alpha, adds to what is there.
  alpha,     ///< It covers the effects before it, and the scene.
};

struct QuadShaderDesc {
  std::string id;
  std::string fragment;  ///< The path of WGSL or GLSL.
  std::string vertex;    ///< The same. If empty, the fragment's file has that stage too, or the usual one will do.
  /// By default additive, except for the ids `ambient_tint`, `bloom_prefilter` and `bloom_blur`.
  std::optional<QuadBlend> blend;
};

/// A shader that is drawn on quads, into the effects buffer. It never changes, and belongs to no device.
struct QuadShader {
  std::string id;
  QuadBlend blend = QuadBlend::additive;
  std::vector<Param> params;
  Encoding encoding;  ///< Of the colours that it is given, and gives.

  std::string wgsl;  ///< Both stages, as the device gets them.
  std::uint32_t settings_bytes = 0;
};
using QuadShaderRef = std::shared_ptr<const QuadShader>;

/// The library keeps the result, until a Watcher sees one of its files change.
[[nodiscard]] Result<QuadShaderRef> load_quad_shader(const QuadShaderDesc& desc, const Library& library);

/// Each `[[shader]]` of a `shaders.toml`.
[[nodiscard]] Result<std::vector<QuadShaderRef>> load_quad_shaders(const std::string& path, const Library& library);

/// For a text that need not be saved: the first shader that has its file as a stage, in a `shaders.toml` in the file's
/// folder or in one of the three above. Null if there is none. Files are watched as by `compile_shader`.
[[nodiscard]] Result<QuadShaderRef> compile_quad_shader(const ShaderText& text, const Library& library);

/// `glow`, a soft round light; and `emissive`, a region of an atlas as light.
[[nodiscard]] const std::vector<QuadShaderRef>& builtin_quad_shaders();

}  // namespace lacquer
