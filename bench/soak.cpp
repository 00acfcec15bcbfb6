// lacquer-bench-soak [FRAMES]: draws small frames through reloads, toggles and resizes, and shows the memory in use.

#include <lacquer/canvas.h>
#include <lacquer/lacquer.h>
#include <lacquer/layer_compositor.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"

namespace lacquer::bench {
namespace {

namespace fs = std::filesystem;

// In frames. They share no factor, so that each change meets every other.
constexpr int toggle_interval = 7, restyle_interval = 11, resize_interval = 53, reload_interval = 499;

double resident_mib() {
  double all = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> all >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

/// A game's frame: effects, and a frosted panel over them.
class Host {
 public:
  Host() {
    save_shader();
    for (const char* use : {"color_split", "sepia", "vignette"}) toggled_.push_back(unwrap(stack_.add(use)));
    unwrap(stack_.add(shader_.string()));
    resize();
    replace_panel();
  }
  ~Host() { fs::remove(shader_); }

  void frame(int number) {
    if (number % toggle_interval == 0) toggled_[random_() % toggled_.size()]->enabled ^= true;
    if (number % restyle_interval == 0) replace_panel();
    if (number % resize_interval == 0) resize();
    if (number % reload_interval == 0) save_shader();
    const Reload reload = watcher_.poll(stack_);
    if (!reload.errors.empty()) throw Failure(reload.errors.front());
    reloads += reload.changed;

    const double time = number / 60.0;
    const Canvas &scene = canvases_[0], &graded = canvases_[1], &screen = canvases_[2];
    unwrap(screen.draw([&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      return capture([&] {
        unwrap(renderer.record(encoder, stack_, {.source = scene.texture(), .target = graded.texture(), .time = time}));
        unwrap(compositor.record(encoder, tree_, {.target = target, .scene = graded.texture(), .time = time}));
      });
    }));
    if (number % 3 == 0) unwrap(screen.read());  // Holds the queue as short as a swap chain would.
  }

  const Device device = unwrap(Device::create());
  Renderer renderer{device};
  Compositor compositor{device};
  int reloads = 0;

 private:
  /// Each time with a constant that no cache has seen.
  void save_shader() {
    const std::string gain = fmt::format("const gain = {:.9f};\n", std::uniform_real_distribution(0.5, 1.0)(random_));
    write_file(shader_, gain + "const alpha = 1.0;\n" + read_file(LACQUER_RELOAD_SHADER, max_source_bytes));
  }

  /// Among 25 sizes, since lavapipe keeps 128 KiB for good for each size of texture that has ever been sampled.
  void resize() {
    std::uniform_int_distribution<std::uint32_t> steps(1, 5);
    const Size size{11 * steps(random_), 11 * steps(random_)};
    canvases_.clear();
    for (int i = 0; i < 3; ++i) canvases_.push_back(unwrap(Canvas::create(device, size)));
  }

  void replace_panel() {
    if (panel_) unwrap(tree_.remove(*panel_));
    const double side = std::uniform_real_distribution(4.0, 32.0)(random_);
    panel_ = unwrap(tree_.add(tree_.root(), {2, 2, side, side},
                              {.backdrop_filter = unwrap(parse_filter_chain(fmt::format("blur({}px)", side / 16)))}));
  }

  const fs::path shader_ = fs::temp_directory_path() / fmt::format("lacquer-soak-{}.wgsl", getpid());
  std::mt19937 random_{1};
  Stack stack_;
  Watcher watcher_{stack_.library()};
  std::vector<Entry*> toggled_;
  LayerTree tree_;
  std::optional<LayerId> panel_;
  std::vector<Canvas> canvases_;
};

void soak(int frames) {
  Host host;
  fmt::println("{}\n  frame  reloads  objects  resident MiB", host.device.adapter_name());
  for (int number = 1; number <= frames; ++number) {
    host.frame(number);
    if (number % std::max(frames / 20, 1) != 0) continue;
    fmt::println("{:7} {:8} {:8} {:13.1f}", number, host.reloads,
                 host.renderer.stats().objects + host.compositor.stats().objects, resident_mib());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace lacquer::bench

int main(int argc, char** argv) {
  using namespace lacquer;
  const double frames = argc > 1 ? parse_number(argv[1]).value_or(0) : 100'000;
  if (frames < 1 || frames > 1e9) {
    fmt::println(stderr, "usage: lacquer-bench-soak [FRAMES]");
    return 2;
  }
  const Result<> result = capture([&] { bench::soak(static_cast<int>(frames)); });
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
