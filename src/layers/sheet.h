#pragma once

#include <lacquer/frame.h>
#include <lacquer/library.h>

#include <map>

#include "gpu/texture.h"
#include "graph/graph.h"

namespace lacquer::layers {

/// Of captures and of all that is made from them.
inline constexpr WGPUTextureFormat picture_format = WGPUTextureFormat_RGBA16Float;

/// A texture that quads can show and graphs can read.
struct Sheet {
  gpu::Texture texture;  ///< One of the host's has no handle.
  Encoding encoding;     ///< As a shader sees it.
  gpu::BindGroup group;

  graph::External external() const { return {texture.view, {texture.size, texture.format}, true}; }
};
using SheetRef = std::shared_ptr<const Sheet>;

/// Makes sheets, and counts them. It must outlive them all.
class Sheets {
 public:
  Sheets(const gpu::Context& context, ColorSpace blend_space, std::uint64_t max_bytes);

  /// It starts transparent. Fails if all together would be too large.
  SheetRef create(Size size, WGPUTextureFormat format, Encoding encoding);
  /// Leaves `sheet` a texture like that. Returns whether it had to make one.
  bool ensure(SheetRef& sheet, Size size, WGPUTextureFormat format, Encoding encoding);
  bool ensure_picture(SheetRef& sheet, Size size) { return ensure(sheet, size, picture_format, picture_encoding); }
  SheetRef borrow(const FrameTexture& texture);
  void upload(SheetRef& sheet, const Image& image);
  /// Layers that show one image share one sheet.
  SheetRef share(const ImageRef& image);

  /// `size`, or less in proportion if that would be too large for one texture.
  Size fit(double width, double height) const;

  WGPUBindGroupLayout layout() const { return layout_; }
  std::size_t count() const { return count_; }
  std::size_t bytes() const { return bytes_; }
  std::uint64_t created() const { return created_; }

  const Encoding picture_encoding;

 private:
  SheetRef wrap(gpu::Texture texture, Encoding encoding);

  const gpu::Context& context_;
  std::uint64_t max_bytes_;
  gpu::BindGroupLayout layout_;
  std::map<ImageRef, std::weak_ptr<const Sheet>> images_;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
  std::uint64_t created_ = 0;
};

}  // namespace lacquer::layers
