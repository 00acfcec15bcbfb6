#include "media/webp_file.h"

#include <webp/encode.h>
#include <webp/mux.h>

#include "base/failure.h"
#include "media/handle.h"
#include "media/pixels.h"

namespace lacquer::media {
namespace {

WebPData data_of(std::string_view bytes) { return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}; }

std::string string_of(const WebPData& data) { return {reinterpret_cast<const char*>(data.bytes), data.size}; }

WebPConfig settings(std::optional<int> quality) {
  WebPConfig config;
  if (!WebPConfigInit(&config)) fail(Code::unsupported, {}, "libwebp is not the version that Lacquer was built with");
  config.exact = 1;
  config.thread_level = 1;
  if (quality) {
    config.quality = static_cast<float>(*quality);
    config.use_sharp_yuv = 1;
  } else {
    config.lossless = 1;
    config.method = 1;
    config.quality = 0;  // Here it means effort.
  }
  return config;
}

}  // namespace

std::string read_webp_exif(std::string_view file) {
  const WebPData whole = data_of(file);
  const Handle<WebPMux, WebPMuxDelete> mux(WebPMuxCreate(&whole, 0));
  WebPData exif{};
  return WebPMuxGetChunk(mux.get(), "EXIF", &exif) == WEBP_MUX_OK ? string_of(exif) : "";
}

std::string encode_webp(const Image& image, std::optional<int> quality, std::string_view icc, std::string_view exif,
                        const std::string& file) {
  if (image.size.width > WEBP_MAX_DIMENSION || image.size.height > WEBP_MAX_DIMENSION)
    fail_in(Code::limit, file, fmt::format("WebP holds at most {} pixels a side", WEBP_MAX_DIMENSION));
  const auto check = [&](bool succeeded) {
    if (!succeeded) fail_in(Code::limit, file, "cannot encode the picture: it is too large for WebP, or for memory");
  };

  WebPMemoryWriter stream;
  WebPMemoryWriterInit(&stream);
  const Handle<WebPMemoryWriter, WebPMemoryWriterClear> stream_owner(&stream);
  WebPPicture picture;
  check(WebPPictureInit(&picture));
  const Handle<WebPPicture, WebPPictureFree> picture_owner(&picture);
  picture.use_argb = 1;
  picture.width = static_cast<int>(image.size.width);
  picture.height = static_cast<int>(image.size.height);
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &stream;
  const WebPConfig config = settings(quality);
  check(WebPPictureImportRGBA(&picture, view_as<std::uint8_t>(image).data(), picture.width * 4));
  check(WebPEncode(&config, &picture));

  const WebPData encoded{stream.mem, stream.size};
  const Handle<WebPMux, WebPMuxDelete> mux(WebPMuxCreate(&encoded, 0));
  for (const auto& [name, bytes] : {std::pair("ICCP", data_of(icc)), std::pair("EXIF", data_of(exif))})
    if (bytes.size > 0) check(WebPMuxSetChunk(mux.get(), name, &bytes, 0) == WEBP_MUX_OK);
  WebPData whole{};
  const Handle<WebPData, WebPDataClear> whole_owner(&whole);
  check(WebPMuxAssemble(mux.get(), &whole) == WEBP_MUX_OK);
  return string_of(whole);
}

}  // namespace lacquer::media
