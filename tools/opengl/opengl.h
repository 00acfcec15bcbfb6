#pragma once

// Runs GLSL as it is written, on Mesa's OpenGL in software. It shares no code with Lacquer's translation.

#include <lacquer/image.h>

#include <map>
#include <memory>
#include <string>

namespace lacquer::opengl {

/// Floats in four channels, with the image's bottom row first, as OpenGL has it.
class Texture {
 public:
  /// Filled with zeros.
  explicit Texture(Size size);
  /// Of rgba32f pixels. Without `flip`, the top row is first.
  explicit Texture(const Image& image, bool flip = true);

  /// Upright, as rgba32f.
  Image read() const;

  Size size;
  std::shared_ptr<const unsigned> name;
};

struct Sampled {
  const Texture* texture = nullptr;
  bool linear = true;
  bool repeat = false;
};

/// A fragment shader that starts with `#version`, and may have the input `vec2 v_uv`. Throws std::runtime_error if it
/// does not compile.
class Program {
 public:
  explicit Program(const std::string& fragment);

  /// Uniforms that the shader does not use are passed over. Arrays take all their numbers at once.
  void draw(const Texture& target, const std::map<std::string, std::vector<double>>& uniforms,
            const std::map<std::string, Sampled>& textures) const;

 private:
  std::shared_ptr<const unsigned> name_;
};

}  // namespace lacquer::opengl
