// lacquer-bench-reload [WxH]: times the way from saving a shader to having its pixels in main memory.

#include <lacquer/lacquer.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <random>
#include <thread>

#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "bench/measure.h"
#include "gpu/texture.h"

namespace lacquer::bench {
namespace {

namespace fs = std::filesystem;
using SteadyClock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;
using namespace std::chrono_literals;

constexpr int saves = 25;
constexpr auto frame_interval = 16667us;

/// A shader that is saved again and again, each time with a constant that no driver's cache has seen.
class Edited {
 public:
  Edited() { save(); }
  ~Edited() { fs::remove(path); }

  void save() {
    alpha = alpha % 200 + 50;
    std::ofstream(path) << fmt::format("const gain = {:.9f};\nconst alpha = {:3}.0 / 255.0;\n{}",
                                       std::uniform_real_distribution(0.5, 1.0)(random_), alpha, body_);
  }

  const fs::path path = fs::temp_directory_path() / fmt::format("lacquer-bench-{:08x}.wgsl", std::random_device()());
  int alpha = 0;  ///< That it writes, which tells this save's pixels from others.

 private:
  std::random_device random_;
  std::string body_ = read_file(LACQUER_RELOAD_SHADER, max_source_bytes);
};

class Host {
 public:
  Host(const Device& device, Size size, bool in_chain, bool live)
      : context_(device.context()),
        renderer_(device, {.offline = !live}),
        source_(gpu::create_texture(context_, size, WGPUTextureFormat_RGBA8Unorm)),
        target_(gpu::create_texture(context_, size, source_.format)),
        pixels_(size.area() * 4),
        live_(live) {
    std::ranges::generate(pixels_, [&] { return static_cast<std::byte>(random_()); });
    gpu::upload(context_, source_, pixels_);
    std::vector<std::string> uses;
    if (in_chain) uses.assign(std::begin(reference_chain), std::end(reference_chain));
    uses.insert(uses.begin() + std::ssize(uses) / 2, shader_.path.string());
    for (const std::string& use : uses) unwrap(stack_.add(use));
    unwrap(renderer_.prepare(stack_, frame()));
    draw();
  }

  /// The save comes from another thread, as from an editor: after a lull, and at any point in a frame.
  double time_a_save() {
    const auto old_alpha = static_cast<std::byte>(shader_.alpha);
    const auto lull = 200ms + std::chrono::microseconds(random_() % 100'000);
    auto saved = std::async(std::launch::async, [&] {
      std::this_thread::sleep_for(lull);
      const auto start = SteadyClock::now();
      shader_.save();
      return start;
    });
    for (const auto end = SteadyClock::now() + 30s; pixels_[3] == old_alpha; draw()) {
      if (SteadyClock::now() > end) fail(Code::io, {}, "a save never reached the picture");
      if (live_) wait_for_frame();
      const Reload reload = live_ ? watcher_.poll(stack_) : watcher_.wait(stack_, 1s);
      if (!reload.errors.empty()) throw Failure(reload.errors.front());
    }
    const auto shown = SteadyClock::now();
    const Milliseconds taken = shown - saved.get();
    if (pixels_[3] != static_cast<std::byte>(shader_.alpha)) fail(Code::device, {}, "the picture is not the save's");
    return taken.count();
  }

  double time_idle_poll() {
    constexpr int polls = 10000;
    watcher_.wait(stack_, 100ms);
    const auto start = SteadyClock::now();
    for (int i = 0; i < polls; ++i) watcher_.poll(stack_);
    return Milliseconds(SteadyClock::now() - start).count() / polls;
  }

 private:
  Frame frame() const { return {{source_.handle, source_.view}, {target_.handle, target_.view}}; }

  void wait_for_frame() {
    std::this_thread::sleep_until(next_frame_);
    next_frame_ = SteadyClock::now() + frame_interval;
  }

  void draw() {
    const gpu::CommandEncoder encoder = context_.create_encoder();
    const FrameReport report = unwrap(renderer_.record(encoder, stack_, frame()));
    if (report.error) throw Failure(*report.error);
    context_.submit(encoder);
    gpu::download(context_, target_, pixels_);
  }

  const gpu::Context& context_;
  Edited shader_;
  Stack stack_;
  Watcher watcher_{stack_.library()};
  Renderer renderer_;
  gpu::Texture source_;
  gpu::Texture target_;
  std::vector<std::byte> pixels_;
  bool live_;
  SteadyClock::time_point next_frame_;
  std::minstd_rand random_;
};

void run(Size size) {
  const Device device = unwrap(Device::create());
  fmt::println("{}, {}x{}: from a save to its pixels, {} times", device.adapter_name(), size.width, size.height, saves);
  for (const bool live : {false, true}) {
    for (const bool in_chain : {false, true}) {
      Host host(device, size, in_chain, live);
      const double first = host.time_a_save();  // It also compiles the passes around the edited effect.
      std::vector<double> samples(saves);
      std::ranges::generate(samples, [&] { return host.time_a_save(); });
      fmt::println("  {:<24} {:<20} median {:6.1f} ms   worst {:6.1f} ms   first save {:6.1f} ms",
                   in_chain ? "in the reference chain," : "one effect,",
                   live ? "drawing up to 60 Hz" : "drawing on change", median(samples), std::ranges::max(samples),
                   first);
    }
  }
  fmt::println("  a poll with nothing to do takes {:.2f} us", Host(device, size, true, true).time_idle_poll() * 1000);
}

}  // namespace
}  // namespace lacquer::bench

int main(int argc, char** argv) {
  using namespace lacquer;
  const std::optional<Size> size = argc > 1 ? parse_size(argv[1]) : Size{1280, 720};
  const Result<> result = capture([&] {
    if (!size || argc > 2) fail(Code::bad_value, {}, "usage: lacquer-bench-reload [WxH]");
    bench::run(*size);
  });
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
