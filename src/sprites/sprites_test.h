#pragma once

#include <lacquer/stage.h>

#include <filesystem>
#include <map>

#include "testing/errors.h"
#include "testing/files.h"
#include "testing/pictures.h"

namespace lacquer::testing {

/// macroquad's usual vertex shader.
inline constexpr std::string_view usual_vert = R"(#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying lowp vec2 uv;
varying lowp vec4 color;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
  color = color0 / 255.0;
  uv = texcoord;
  gl_Position = Projection * Model * vec4(position, 1);
}
)";

inline Image codes(Size size, const std::function<Rgba(int x, int y)>& color) {
  return paint(size, PixelFormat::rgba8, color, {ColorSpace::srgb});
}

/// A folder for a stage's files. Its images are in memory, by the names of their files.
class StageTest : public ::testing::Test {
 protected:
  Result<StageFile> parse(const std::string& text) const {
    return StageFile::parse(text, folder_ / "a.stage.toml", library_);
  }

  TemporaryFolder folder_;
  std::map<std::string, Image> images_;
  Library library_{{.read_image = [this](const std::string& path) -> Result<Image> {
    const auto found = images_.find(std::filesystem::path(path).filename());
    if (found == images_.end()) return std::unexpected(Diagnostic{.code = Code::io, .message = "no such image"});
    return found->second;
  }}};
};

}  // namespace lacquer::testing
