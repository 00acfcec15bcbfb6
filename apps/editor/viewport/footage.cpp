#include "editor/viewport/footage.h"

#include <lacquer/image_renderer.h>
#include <lacquer/media/image_file.h>

#include "sample_shader.h"

namespace lacquer::editor {
namespace {

using namespace std::chrono_literals;

constexpr Size sample_size{1280, 720};

}  // namespace

Result<Image> paint_sample(const Device& device, Size size) {
  Library library;
  Stack stack(library);
  const Image blank{.size = size, .pixels = std::vector<std::byte>(size.area() * 4)};
  Image painted;
  return library.add("sample", sample_shader)
      .and_then([&](EffectRef effect) { return stack.add(std::move(effect)); })
      .and_then([&](Entry*) { return stack.add("tonemap"); })
      .and_then([&](Entry*) { return ImageRenderer(device).render(stack, blank, painted); })
      .transform([&](const FrameReport&) { return std::move(painted); });
}

Footage::Footage(Device device, Canvas canvas, Subject::Traits traits)
    : device_(std::move(device)), canvas_(std::move(canvas)), traits_(std::move(traits)) {
  traits_.size = canvas_.texture().size;
  traits_.transparent = traits_.description.has_alpha;
}

Result<Footage> Footage::open(Workbench& bench, const std::filesystem::path& path) {
  const auto upload = [&](const Image& image, const Subject::Traits& traits) {
    return Canvas::create(bench.device, image).transform([&](Canvas canvas) {
      return Footage(bench.device, std::move(canvas), traits);
    });
  };
  if (path.empty()) {
    if (bench.sample) return upload(*bench.sample, {});
    return paint_sample(bench.device, sample_size).and_then([&](Image image) {
      return upload(bench.sample.emplace(std::move(image)), {});
    });
  }
  if (media::file_kind(path) != media::FileKind::video) {
    return media::read_image(path, {.convert_to_srgb = true}).and_then([&](const media::ImageFile& file) {
      return upload(file.image, {.description = file.description});
    });
  }

  return media::VideoReader::open(path).and_then([&](media::VideoReader reader) {
    const media::VideoInfo& info = reader.info();
    Subject::Traits traits{.frame_rate = info.frame_rate, .description = info.description, .video = path};
    if (info.frame_count) traits.duration = static_cast<double>(*info.frame_count) / info.frame_rate;
    Result<Footage> footage = reader.seek(0).and_then([&](bool) { return upload(reader.frame(), traits); });
    if (footage) footage->reader_ = std::make_shared<media::VideoReader>(std::move(reader));
    return footage;
  });
}

Result<bool> Footage::seek(double time, bool wait) {
  while (reader_ && (decoding_.valid() || time != time_)) {
    if (!decoding_.valid()) {
      time_ = time;
      decoding_ = std::async(std::launch::async, [reader = reader_, time] { return reader->seek(time); });
    }
    if (!wait && decoding_.wait_for(20ms) != std::future_status::ready) return false;
    const Result<bool> moved = decoding_.get();
    const Result<Canvas> canvas = moved.and_then(
        [&](bool is_new) { return is_new ? Canvas::create(device_, reader_->frame()) : Result<Canvas>(canvas_); });
    if (!canvas) return std::unexpected(canvas.error());
    canvas_ = *canvas;
  }
  return true;
}

FrameTexture Footage::texture() const {
  FrameTexture texture = canvas_.texture();
  texture.opaque = !traits_.transparent;
  return texture;
}

}  // namespace lacquer::editor
