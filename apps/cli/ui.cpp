// `render`, `show` and `check` for UI files, and for programs that drive a tree over standard input and output.

#include <lacquer/layer_compositor.h>
#include <lacquer/ui.h>
#include <lacquer/window.h>

#include <chrono>
#include <cmath>
#include <iostream>

#include "base/failure.h"
#include "base/text.h"
#include "film.h"
#include "json.h"

namespace lacquer::cli {
namespace {

constexpr std::string_view standard_input = "-";
constexpr double idle_frame_seconds = 1.0 / 60;
constexpr double most_seconds_before = 86400;

std::string receive_line() {
  std::string line;
  if (!std::getline(std::cin, line)) fail(Code::io, {}, "standard input ended before the last frame");
  return line;
}

void send_line(const std::string& line) {
  if (std::fputs((line + '\n').c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    fail(Code::io, {}, "cannot write to standard output");
}

void send(const Json& message) { send_line(message.dump(-1, ' ', false, Json::error_handler_t::replace)); }

/// A document, and the program that drives it if there is one.
class Player {
 public:
  Player(const std::string& file, const Library& library)
      : driven(file == standard_input),
        document(unwrap(driven ? ui::Document::parse(receive_line(), {.library = library, .live = true})
                               : ui::Document::load(file, {.library = library}))) {}

  /// Brings the tree to `time`, in a frame of `size` physical pixels. False if the program asks to stop.
  bool prepare(double time, Size size, double scale, std::span<const PointerEvent> pointer = {},
               const std::function<Result<>(double)>& draw = {}) {
    const double width = size.width / scale, height = size.height / scale;
    if (size.area() > 0) unwrap(document.resize(width, height));
    unwrap(document.play_to(time, draw));
    if (!driven) return true;

    unwrap(document.tree().advance(time));  // So that a change interrupts an animation where it is now.
    Json events = Json::array();
    for (const auto& [x, y, inside, down] : pointer)
      events.push_back({{"x", x}, {"y", y}, {"inside", inside}, {"down", down}});
    send({{"frame", {{"time", time}, {"size", {width, height}}, {"pointer", events}}}});
    while (true) {
      const ui::Reply reply = unwrap(document.receive(receive_line()));
      report_warnings();
      if (reply.answer.empty()) return !reply.quit;
      send_line(reply.answer);
    }
  }

  /// A file has been checked, so what is left is a shader that the device refuses.
  void report_warnings() {
    for (const auto& [kind, value, cause] : document.take_warnings()) {
      if (!driven) throw Failure(cause);
      const std::string message =
          cause.hint.empty() ? cause.message : fmt::format("{} ({})", cause.message, cause.hint);
      send({{"warning", {{"kind", kind}, {"value", value}, {"message", message}}}});
    }
  }

  bool driven;
  ui::Document document;
};

}  // namespace

bool is_ui_file(const std::string& file) { return file == standard_input || to_lower(file).ends_with(".ui.json"); }

std::size_t check_ui(const std::string& file, const Library& library) {
  return unwrap(ui::Document::load(file, {.library = library})).node_count();
}

void render_ui(const RenderArgs& args) {
  if (!args.settings.empty()) fail(Code::bad_value, {}, "--set is for shaders; a UI file has no parameters");
  if (args.time < 0 || args.time > most_seconds_before)
    fail(Code::bad_value, {}, fmt::format("--time should be from 0 to {}", most_seconds_before));
  Player player(args.file, make_library(args.context));
  const ui::Header& header = player.document.header();
  FilmArgs film_args = args.film;
  if (!args.duration_given) film_args.duration = header.duration;
  Film film(film_args);

  const auto [width, height] = header.size;
  const Size size = args.size.value_or(
      Size(std::max(1L, std::lround(width * header.scale)), std::max(1L, std::lround(height * header.scale))));
  const double scale = args.size ? std::min(1.0 * size.width / width, 1.0 * size.height / height) : header.scale;
  Image unseen = blank_image(size);
  Compositor compositor(unwrap(Device::create()), {.offline = true, .blend_space = header.blend_space});

  const auto draw = [&](double time, Image& out) {
    const auto draw_at = [&](double at) {
      if (film.progress.interrupted()) fail(Code::io, {}, "interrupted");
      return compositor.render(player.document.tree(), out, at, scale).transform([](const LayerReport&) {});
    };
    if (!player.prepare(time, size, scale, {}, draw_at)) fail(Code::io, {}, "the program quit before the last frame");
    unwrap(draw_at(time));
    player.report_warnings();
  };
  // A timeline can be jumped through, but a program has to see every frame.
  for (int frame = 0; player.driven && frame < args.time * film_args.frame_rate - 1e-6; ++frame)
    draw(frame / film_args.frame_rate, unseen);
  film.write(size, {.has_alpha = args.alpha || !film.is_video()}, player.driven,
             [&](const media::FrameInfo& frame, Image& out) { draw(args.time + frame.time, out); });
}

void show(const std::string& file, const std::vector<std::string>& import_folders) {
  Player player(file, make_library({.import_folders = import_folders}));
  const ui::Header& header = player.document.header();
  const Device device = unwrap(Device::create());
  Window window =
      unwrap(Window::open(device, {.title = header.title.empty() ? "Lacquer" : header.title, .size = header.size}));
  Compositor compositor(device, {.blend_space = header.blend_space});

  const auto start = std::chrono::steady_clock::now();
  bool busy = true, is_first = true;
  while (window.poll(busy ? 0 : idle_frame_seconds)) {
    const double time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (window.size().area() == 0) continue;
    const std::size_t changes = player.document.change_count();
    if (!player.prepare(time, window.size(), window.scale(), window.pointer_events())) return;
    if (!busy && changes == player.document.change_count() && !window.damaged()) continue;
    unwrap(window.draw([&](WGPUCommandEncoder encoder, FrameTexture target) {
      target.alpha = AlphaMode::premultiplied;  // A window is opaque, so this puts the tree over black.
      const LayerFrame frame{.target = target, .scale = window.scale(), .time = time};
      if (std::exchange(is_first, false)) unwrap(compositor.prepare(player.document.tree(), frame));
      return compositor.record(encoder, player.document.tree(), frame).transform([&](const LayerReport& report) {
        busy = report.animating || report.compiling > 0;
      });
    }));
    player.report_warnings();
  }
}

}  // namespace lacquer::cli
