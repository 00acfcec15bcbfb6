#include "base/pixels.h"

#include "base/failure.h"

namespace lacquer {

void check_pixels(const Image& image) {
  const std::size_t needed = image.size.area() * bytes_per_pixel(image.format);
  if (image.pixels.size() != needed)
    fail(Code::bad_value, {},
         fmt::format("a {}x{} image needs {} bytes, but has {}", image.size.width, image.size.height, needed,
                     image.pixels.size()));
}

}  // namespace lacquer
