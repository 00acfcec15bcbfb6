// lacquer-bench-languages [WxH]: times translation from GLSL, and translated shaders against their twins in WGSL.
// It reads the shaders from the project's folder, or from the current one if that has bench/twins.

#include <lacquer/explain.h>
#include <lacquer/glsl.h>

#include <algorithm>
#include <chrono>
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

void time_translation() {
  const std::string code = long_shader();
  std::vector<double> times(21);
  for (double& milliseconds : times) {
    const auto start = std::chrono::steady_clock::now();
    unwrap(Library({.backends = glsl_backends()}).add("long.glsl", code));
    milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  const double first = times.front();
  std::ranges::sort(times);
  fmt::println("{} lines of GLSL to an effect: {:.1f} ms the first time in a process, then {:.1f} ms",
               std::ranges::count(code, '\n'), first, times[times.size() / 2]);
}

void time_twins(std::optional<Size> wanted) {
  const Device device = unwrap(Device::create());
  const Size size =
      wanted.value_or(adapter_class(device) == AdapterClass::software ? Size{640, 360} : Size{3840, 2160});
  fmt::println("at {}x{}:", size.width, size.height);
  const auto best_of_three = [&](const std::array<std::string, 2>& paths) {
    std::array best{1e9, 1e9};
    for (std::size_t turn = 0; turn < 6; ++turn) {
      Stack stack{Library({.backends = glsl_backends()})};
      unwrap(stack.add(paths[turn % 2]));
      best[turn % 2] = std::min(best[turn % 2], bench::measure(device, stack, size).fused_ms);
    }
    return best;
  };
  for (const std::string_view name : {"sharpen", "clouds", "golfed_tunnel"}) {
    const auto [glsl, wgsl] = best_of_three({toy_path(name), project() / fmt::format("bench/twins/{}.wgsl", name)});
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
