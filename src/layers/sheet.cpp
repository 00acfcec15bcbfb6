#include "layers/sheet.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "effects/compose.h"
#include "gpu/bindings.h"
#include "gpu/format.h"

namespace lacquer::layers {
namespace {

/// A little over an 8K screen: 256 MB of half floats.
constexpr double max_picture_area = 1 << 25;

std::size_t bytes_of(Size size, WGPUTextureFormat format) { return size.area() * gpu::format_info(format).bytes; }

}  // namespace

Sheets::Sheets(const gpu::Context& context, ColorSpace blend_space, std::uint64_t max_bytes)
    : picture_encoding{blend_space, AlphaMode::premultiplied}, context_(context), max_bytes_(max_bytes) {
  const WGPUBindGroupLayoutEntry entry{
      .visibility = WGPUShaderStage_Fragment,
      .texture = {nullptr, WGPUTextureSampleType_UnfilterableFloat, WGPUTextureViewDimension_2D}};
  layout_ = gpu::create_group_layout(context, {&entry, 1});
}

SheetRef Sheets::wrap(gpu::Texture texture, Encoding encoding) {
  const gpu::BindGroup group = gpu::create_bind_group(context_, layout_, std::array{gpu::bind(0, texture.view)});
  const std::size_t bytes = texture.handle ? bytes_of(texture.size, texture.format) : 0;
  bytes_ += bytes;
  ++count_;
  ++created_;
  return {new Sheet{std::move(texture), encoding, group}, [this, bytes](const Sheet* sheet) {
            bytes_ -= bytes;
            --count_;
            delete sheet;
          }};
}

SheetRef Sheets::create(Size size, WGPUTextureFormat format, Encoding encoding) {
  if (bytes_ + bytes_of(size, format) > max_bytes_)
    fail(Code::limit, {}, fmt::format("the layers in sight need more than {} MB of textures", max_bytes_ >> 20),
         "use fewer or smaller layers with filters, backdrops, clips or opacity, or raise CompositorDesc::max_bytes");
  return wrap(gpu::create_texture(context_, size, format), encoding);
}

bool Sheets::ensure(SheetRef& sheet, Size size, WGPUTextureFormat format, Encoding encoding) {
  if (sheet && sheet->texture.size == size && sheet->texture.format == format && sheet->encoding == encoding)
    return false;
  sheet.reset();
  sheet = create(size, format, encoding);
  return true;
}

SheetRef Sheets::borrow(const FrameTexture& texture) {
  return wrap({.view = gpu::TextureView::share(texture.view), .size = texture.size, .format = texture.format},
              seen_in(texture.format, texture.space, texture.alpha));
}

void Sheets::upload(SheetRef& sheet, const Image& image) {
  const WGPUTextureFormat format = format_for_reading(image, picture_encoding.space);
  ensure(sheet, image.size, format, seen_in(format, image.encoding.space, image.encoding.alpha));
  gpu::upload(context_, sheet->texture, image.pixels);
}

SheetRef Sheets::share(const ImageRef& image) {
  if (const auto found = images_.find(image); found != images_.end()) return found->second.lock();
  SheetRef sheet;
  upload(sheet, *image);
  // The entry, and with it the image, goes when the last layer lets go of the sheet.
  const auto entry = images_.try_emplace(image).first;
  SheetRef shared(sheet.get(), [this, entry, sheet](const Sheet*) mutable {
    sheet.reset();
    images_.erase(entry);
  });
  entry->second = shared;
  return shared;
}

Size Sheets::fit(double width, double height) const {
  const double longest = context_.limits.maxTextureDimension2D;
  const double share =
      std::min({1.0, longest / std::max(width, height), std::sqrt(max_picture_area / (width * height))});
  const auto side = [&](double full) { return static_cast<std::uint32_t>(std::max(std::round(full * share), 1.0)); };
  return {side(width), side(height)};
}

}  // namespace lacquer::layers
