#include "media/tiff_file.h"

#include <tiffio.h>

#include <vector>

#include "media/handle.h"

namespace lacquer::media {

bool tiff_strips_are_intact(const std::string& file) {
  const Handle<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
  if (!options) throw std::bad_alloc();
  const TIFFErrorHandlerExtR silence = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), silence, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), silence, nullptr);
  const Handle<TIFF, TIFFClose> tiff(TIFFOpenExt(file.c_str(), "r", options.get()));
  if (!tiff) return false;
  if (TIFFIsTiled(tiff.get())) return true;

  std::vector<std::byte> strip(TIFFStripSize(tiff.get()));
  for (std::uint32_t i = 0; i < TIFFNumberOfStrips(tiff.get()); ++i)
    if (TIFFReadEncodedStrip(tiff.get(), i, strip.data(), std::ssize(strip)) < 0) return false;
  return true;
}

}  // namespace lacquer::media
