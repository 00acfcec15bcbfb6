#include <gtest/gtest.h>
#include <lacquer/canvas.h>
#include <lacquer/look_text.h>
#include <lacquer/renderer.h>

#include "editor/toml/toml_text.h"
#include "testing/errors.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer::editor {
namespace {

constexpr const char* counter = R"(// @param step float 0
// @pass output before=previous.output
struct Settings { step: f32 }
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var before: texture_2d<f32>;
@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4(textureLoad(before, vec2i(at.xy), 0).rgb + settings.step, 1.0);
})";

TEST(ADraggedValue, CompilesNothingAndKeepsTheHistory) {
  const Device& device = testing::shared_device();
  Library library;
  unwrap(library.add("counter", counter));
  const Canvas source = unwrap(Canvas::create(device, {32, 32}, PixelFormat::rgba16f));
  const Canvas target = unwrap(Canvas::create(device, {32, 32}, PixelFormat::rgba16f));
  Renderer renderer(device, {.offline = true});
  TomlText toml = *TomlText::parse("[[effect]]\nuse = 'counter'\n");
  Stack stack(library);
  std::uint64_t created = 0;
  for (int step = 1; step <= 8; ++step) {
    toml.set(TomlPath("effect") / std::size_t{0} / "params" / "step", literal(step));
    Stack next = unwrap(look_from_text("a.look.toml", toml.text(), library));
    next.continue_from(stack);
    stack = std::move(next);
    unwrap(target.draw([&](WGPUCommandEncoder encoder, const FrameTexture& texture) {
      return renderer.record(encoder, stack, {source.texture(), texture}).transform([](auto&&) {});
    }));
    if (step == 4) created = renderer.stats().created;
  }
  EXPECT_EQ(renderer.stats().created, created);
  EXPECT_EQ(testing::pixel_at(unwrap(target.read()), 5, 5)[0], 36);
}

}  // namespace
}  // namespace lacquer::editor
