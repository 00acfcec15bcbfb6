#include "film.h"

#include <cmath>

#include "base/failure.h"
#include "base/files.h"

namespace lacquer::cli {

Film::Film(const FilmArgs& args) : args_(args) {
  unwrap(media::output_format(args.output));
  (void)PendingFile(args.output);
}

bool Film::is_video() const { return media::file_kind(args_.output) == media::FileKind::video; }

std::size_t Film::frame_count() const {
  return std::max<std::size_t>(1, std::lround(args_.duration * args_.frame_rate));
}

void Film::paint(const Stack& stack, const Image& source, Image& result, double time) {
  if (progress.interrupted()) fail(Code::io, {}, "interrupted");
  if (!renderer_) renderer_.emplace(unwrap(Device::create()));
  unwrap(renderer_->render(stack, source, result, time));
}

void Film::write(Size size, const media::Description& description, bool warm_up,
                 const std::function<void(const media::FrameInfo&, Image&)>& draw) {
  const media::FrameRange range = args_.frames.value_or(media::FrameRange{});
  const std::size_t count = range.end.value_or(is_video() ? frame_count() : range.begin + 1);
  const media::VideoJob job{
      .source =
          media::VideoInfo{
              .size = size, .frame_rate = args_.frame_rate, .frame_count = count, .description = description},
      .output = args_.output,
      .frames = range,
      .warm_up = warm_up,
      .options = {.quality = args_.quality}};
  unwrap(media::process_video(job, [&](const media::FrameInfo& frame, const Image&, Image& out) {
    return capture([&] {
      if (frame.total != 1) progress.show(frame.done, frame.total);
      draw(frame, out);
      return media::Flow::proceed;
    });
  }));
  progress.clear();
}

Size checked_size(Size size) {
  if (std::max(size.width, size.height) > media::max_side || size.area() > media::max_pixels)
    fail(Code::limit, {},
         fmt::format("an image can have {} pixels a side, and {} in all", media::max_side, media::max_pixels));
  return size;
}

Image blank_image(Size size) {
  checked_size(size);
  Image image{.size = size, .pixels = std::vector<std::byte>(size.area() * 4)};
  for (std::size_t i = 0; i < size.area(); ++i) image.pixels[i * 4 + 3] = std::byte{255};
  return image;
}

void make_opaque(Stack& stack, Encoding encoding) {
  Effect opaque = *unwrap(Library().add("opaque", embedded_source("cli/opaque.wgsl")->text));
  opaque.encoding = encoding;
  unwrap(stack.add(std::make_shared<const Effect>(std::move(opaque))));
}

}  // namespace lacquer::cli
