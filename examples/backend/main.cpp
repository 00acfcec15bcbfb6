// A shader language of one's own. A `.gradient` file lists colours, one on each line, and maps brightness onto them.

#include <lacquer/lacquer.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace {

constexpr const char* gradient_map = R"(
// @effect space=srgb Maps brightness onto a gradient.
// @param shift float 0 -1 1 Moves the picture along the gradient
@group(0) @binding(0) var source: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(source, vec2i(position.xy), 0);
    let along = saturate(dot(color.rgb, vec3(1.0 / 3.0)) + shift) * f32(count - 1);
    let stop = min(i32(along), count - 2);
    return vec4(mix(stops[stop], stops[stop + 1], along - f32(stop)) / 255.0, color.a);
})";

class GradientBackend : public lacquer::ShaderBackend {
 public:
  std::string name() const override { return "Gradient"; }
  std::vector<std::string> extensions() const override { return {"gradient"}; }

  lacquer::Result<lacquer::Translation> translate(const lacquer::ShaderText& source) const override {
    std::istringstream lines{std::string(source.text)};
    std::ostringstream stops;
    int count = 0;
    for (std::string line; std::getline(lines, line);) {
      ++count;
      int red = 0, green = 0, blue = 0;
      if (!(std::istringstream(line) >> red >> green >> blue)) return refuse("expected three numbers", count);
      stops << "vec3f(" << red << ", " << green << ", " << blue << "), ";
    }
    if (count < 2) return refuse("a gradient needs two colours", 0);
    return lacquer::Translation{"const count = " + std::to_string(count) + ";\nconst stops = array(" + stops.str() +
                                ");" + gradient_map};
  }

 private:
  static std::unexpected<lacquer::Diagnostic> refuse(std::string message, int line) {
    return std::unexpected(
        lacquer::Diagnostic{.code = lacquer::Code::syntax, .message = std::move(message), .line = line, .column = 1});
  }
};

template <class T>
T or_exit(lacquer::Result<T> result) {
  if (result) return *std::move(result);
  std::fprintf(stderr, "%s\n", to_string(result.error()).c_str());
  std::exit(1);
}

}  // namespace

int main() {
  lacquer::Library library({.backends = {std::make_shared<GradientBackend>()}});
  lacquer::Stack stack(library);
  // `stack.add("fire.gradient")` would read a file, and a Watcher would reload it.
  or_exit(stack.add(or_exit(library.add("fire.gradient", "0 0 0\n255 128 0\n"))));

  const lacquer::Image grey{.size = {1, 1}, .pixels = {std::byte{128}, std::byte{128}, std::byte{128}, std::byte{255}}};
  lacquer::Image result;
  or_exit(lacquer::ImageRenderer(or_exit(lacquer::Device::create())).render(stack, grey, result));
  std::printf("grey becomes %d %d %d\n", static_cast<int>(result.pixels[0]), static_cast<int>(result.pixels[1]),
              static_cast<int>(result.pixels[2]));
}
