#include "media/jpeg_file.h"

#include <turbojpeg.h>

#include "media/handle.h"
#include "media/pixels.h"

namespace lacquer::media {
namespace {

using Decoder = Handle<void, tj3Destroy>;

const unsigned char* bytes_of(std::string_view file) { return reinterpret_cast<const unsigned char*>(file.data()); }

Decoder make_decoder() {
  Decoder decoder(tj3Init(TJINIT_DECOMPRESS));
  if (!decoder) throw std::bad_alloc();
  return decoder;
}

}  // namespace

std::optional<Size> jpeg_size(std::string_view file) {
  const Decoder decoder = make_decoder();
  tj3DecompressHeader(decoder.get(), bytes_of(file), file.size());
  const int width = tj3Get(decoder.get(), TJPARAM_JPEGWIDTH);
  const int height = tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT);
  if (width < 1 || height < 1) return std::nullopt;
  return Size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

bool read_jpeg_inks(std::string_view file, Image& inks) {
  const std::span samples = view_as<unsigned char>(inks);
  if (jpeg_size(file) != inks.size ||
      tj3Decompress8(make_decoder().get(), bytes_of(file), file.size(), samples.data(), 0, TJPF_CMYK) != 0)
    return false;
  for (unsigned char& sample : samples) sample = 255 - sample;  // Adobe's files, which all others follow, are inverted.
  return true;
}

}  // namespace lacquer::media
