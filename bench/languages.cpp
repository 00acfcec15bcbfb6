// lacquer-bench-languages [WxH]: times translation from GLSL, and translated shaders against their twins in WGSL.
// It reads the shaders from the project's folder, or from the current one if that has bench/twins.

#include <lacquer/explain.h>
#include <lacquer/glsl.h>
#include <lacquer/image_renderer.h>

#include <algorithm>
#include <ctime>
#include <filesystem>

#include "base/failure.h"
#include "base/text.h"
#include "bench/measure.h"

namespace lacquer {
namespace {

namespace fs = std::filesystem;

fs::path project() { return fs::exists("bench/twins") ? "." : LACQUER_PROJECT_FOLDER; }
std::string toy_path(std::string_view name) { return project() / fmt::format("src/glsl/testdata/toys/{}.glsl", name); }

/// Several of the test shaders as one, with all of their code in use.
std::string long_shader() {
  std::string code;
  std::string calls;
  for (const std::string_view name :
       {"ray_marcher", "control_flow", "builtins", "clouds", "orientation", "golfed_tunnel"}) {
    code += fmt::format("#define mainImage draw_{}\n{}#undef mainImage\n", name, read_source(toy_path(name))->text);
    calls += fmt::format("draw_{}(part, p); sum += part;\n", name);
  }
  return code + fmt::format("void mainImage(out vec4 sum, vec2 p) {{ vec4 part;\n{}}}\n", calls);
}

/// Over all threads. Other work on the machine disturbs this less than it does the wall clock.
double processor_ms(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void time_translation() {
  const std::string code = long_shader();
  std::vector<double> times(21);
  for (double& each : times)
    each = processor_ms([&] { unwrap(Library({.backends = glsl_backends()}).add("long.glsl", code)); });
  const double first = times.front();
  std::ranges::sort(times);
  fmt::println("{} lines of GLSL to an effect: {:.1f} ms the first time in a process, then {:.1f} ms",
               std::ranges::count(code, '\n'), first, times[times.size() / 2]);
}

/// On a software adapter, the least processor time of several frames, with their upload and download.
double frame_ms(const Device& device, const std::string& path, Size size) {
  Stack stack{Library({.backends = glsl_backends()})};
  unwrap(stack.add(path));
  if (adapter_class(device) != AdapterClass::software) return bench::measure(device, stack, size).fused_ms;
  ImageRenderer renderer(device);
  const Image source{.size = size, .pixels = std::vector(size.area() * 4, std::byte{128})};
  Image result;
  std::vector<double> times(9);
  for (double& each : times) each = processor_ms([&] { unwrap(renderer.render(stack, source, result)); });
  return std::ranges::min(times);
}

void time_twins(std::optional<Size> wanted) {
  const Device device = unwrap(Device::create());
  const Size size =
      wanted.value_or(adapter_class(device) == AdapterClass::software ? Size{640, 360} : Size{3840, 2160});
  fmt::println("at {}x{}:", size.width, size.height);
  for (const std::string_view name : {"sharpen", "clouds", "golfed_tunnel"}) {
    const double glsl = frame_ms(device, toy_path(name), size);
    const double wgsl = frame_ms(device, project() / fmt::format("bench/twins/{}.wgsl", name), size);
    fmt::println("  {:14} GLSL {:8.3f} ms   WGSL {:8.3f} ms   {:.2f}x", name, glsl, wgsl, glsl / wgsl);
  }
}

}  // namespace
}  // namespace lacquer

int main(int argc, char** argv) {
  using namespace lacquer;
  const Result<> result = capture([&] {
    time_translation();
    time_twins(argc > 1 ? parse_size(argv[1]) : std::nullopt);
  });
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
