#include "media/video/scaler.h"

extern "C" {
#include <libavutil/csp.h>
#include <libswscale/swscale.h>
}

#include <algorithm>

#include "base/failure.h"
#include "media/pixels.h"

namespace lacquer::media {
namespace {

const AVPixFmtDescriptor& layout_of(const AVFrame& frame) {
  return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

/// Three outputs, each a weighted sum of three inputs plus a constant.
using Affine = std::array<std::array<float, 4>, 3>;

/// How the planes of a frame stand for red, green and blue from 0 to 1 (ITU-T H.273).
struct Coding {
  Affine to_rgb{};
  Affine from_rgb{};
  float highest;

  Coding(const AVFrame& frame, const std::string& file)
      : highest(static_cast<float>((1 << layout_of(frame).comp[0].depth) - 1)) {
    if (!is_ycbcr(frame)) {
      for (int plane = 0; plane < 3; ++plane) {  // Green, blue, red.
        to_rgb[(plane + 1) % 3][plane] = 1 / highest;
        from_rgb[plane][(plane + 1) % 3] = highest;
      }
      return;
    }
    const AVLumaCoefficients* weights = av_csp_luma_coeffs_from_avcsp(frame.colorspace);
    if (!weights || frame.colorspace == AVCOL_SPC_YCGCO || frame.colorspace == AVCOL_SPC_BT2020_CL)
      fail_in(Code::unsupported, file,
              fmt::format("colour matrix {} cannot be read", std::to_underlying(frame.colorspace)));
    const auto kr = static_cast<float>(av_q2d(weights->cr));
    const auto kb = static_cast<float>(av_q2d(weights->cb));
    const float kg = 1 - kr - kb;
    const bool full = frame.color_range == AVCOL_RANGE_JPEG;
    const float step = (highest + 1) / 256;
    const std::array<float, 3> zero{full ? 0 : 16 * step, 128 * step, 128 * step};
    const float y = full ? highest : 219 * step;
    const float cb = (full ? highest : 224 * step) / (2 * (1 - kb));
    const float cr = (full ? highest : 224 * step) / (2 * (1 - kr));

    from_rgb = {{{kr * y, kg * y, kb * y, zero[0]},
                 {-kr * cb, -kg * cb, (1 - kb) * cb, zero[1]},
                 {(1 - kr) * cr, -kg * cr, -kb * cr, zero[2]}}};
    to_rgb = {{{1 / y, 0, 1 / cr}, {1 / y, -kb / kg / cb, -kr / kg / cr}, {1 / y, 1 / cb, 0}}};
    for (auto& row : to_rgb) row[3] = -(row[0] * zero[0] + row[1] * zero[1] + row[2] * zero[2]);
  }
};

float dot(const std::array<float, 4>& row, float a, float b, float c) {
  return row[0] * a + row[1] * b + row[2] * c + row[3];
}

/// Clamps as an integer, which the compiler can do for many pixels at once.
template <class T>
T quantize(float value, int highest) {
  return static_cast<T>(
      std::clamp(static_cast<int>(value + 0.5f), 0, highest));  // NOLINT(bugprone-incorrect-roundings)
}

template <class T>
T* row_of(const AVFrame& frame, int plane, int y) {
  return reinterpret_cast<T*>(frame.data[plane] + static_cast<std::ptrdiff_t>(y) * frame.linesize[plane]);
}

template <class Stored, class Sample>
void interleave(const AVFrame& from, const Coding coding, Image& to) {
  const auto sample = [](float value) {
    if constexpr (std::is_same_v<Sample, float>)
      return std::clamp(value, 0.0f, 1.0f);
    else
      return quantize<Sample>(value * 255, 255);
  };
  const int width = from.width;
  for (int y = 0; y < from.height; ++y) {
    Sample* __restrict row = view_as<Sample>(to).data() + static_cast<std::size_t>(y) * width * 4;
    const Stored *a = row_of<Stored>(from, 0, y), *b = row_of<Stored>(from, 1, y), *c = row_of<Stored>(from, 2, y);
    for (int x = 0; x < width; ++x) {
      for (int i = 0; i < 3; ++i) row[4 * x + i] = sample(dot(coding.to_rgb[i], a[x], b[x], c[x]));
      row[4 * x + 3] = sample(1);
    }
    if (!from.data[3]) continue;
    const Stored* alpha = row_of<Stored>(from, 3, y);
    for (int x = 0; x < width; ++x) row[4 * x + 3] = sample(alpha[x] / coding.highest);
  }
}

template <class Stored, class Sample>
void separate(const Image& from, const Coding coding, const AVFrame& to) {
  constexpr float unit = std::is_same_v<Sample, float> ? 1 : 1.0f / 255;
  const auto highest = static_cast<int>(coding.highest);
  const int width = to.width;
  for (int y = 0; y < to.height; ++y) {
    const Sample* row = view_as<Sample>(from).data() + static_cast<std::size_t>(y) * width * 4;
    Stored* __restrict a = row_of<Stored>(to, 0, y);
    Stored* __restrict b = row_of<Stored>(to, 1, y);
    Stored* __restrict c = row_of<Stored>(to, 2, y);
    for (int x = 0; x < width; ++x) {
      const float red = row[4 * x] * unit, green = row[4 * x + 1] * unit, blue = row[4 * x + 2] * unit;
      a[x] = quantize<Stored>(dot(coding.from_rgb[0], red, green, blue), highest);
      b[x] = quantize<Stored>(dot(coding.from_rgb[1], red, green, blue), highest);
      c[x] = quantize<Stored>(dot(coding.from_rgb[2], red, green, blue), highest);
    }
    if (!to.data[3]) continue;
    Stored* alpha = row_of<Stored>(to, 3, y);
    for (int x = 0; x < width; ++x) alpha[x] = quantize<Stored>(row[4 * x + 3] * unit * coding.highest, highest);
  }
}

/// With the depth of `frame` if `image` is deep, so that no code value changes on the way.
AVPixelFormat planar_format(const Image& image, const AVFrame& frame) {
  const AVPixFmtDescriptor& layout = layout_of(frame);
  const bool alpha = layout.flags & (AV_PIX_FMT_FLAG_ALPHA | AV_PIX_FMT_FLAG_PAL);
  const std::string family = is_ycbcr(frame) ? (alpha ? "yuva444p" : "yuv444p") : (alpha ? "gbrap" : "gbrp");
  if (image.format == PixelFormat::rgba8) return av_get_pix_fmt(family.c_str());
  const AVPixelFormat same_depth = av_get_pix_fmt((family + std::to_string(layout.comp[0].depth)).c_str());
  return same_depth != AV_PIX_FMT_NONE && layout.comp[0].depth < 16 ? same_depth
                                                                    : av_get_pix_fmt((family + "16").c_str());
}

}  // namespace

bool is_ycbcr(const AVFrame& frame) {
  const AVPixFmtDescriptor& layout = layout_of(frame);
  return layout.nb_components >= 3 && !(layout.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_XYZ));
}

Scaler::Scaler(std::string file)
    : file_(std::move(file)),
      context_(allocated(sws_alloc_context()), Releaser<sws_free_context>()),
      middle_(allocated(av_frame_alloc())) {
  context_->flags = SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;
}

void Scaler::prepare_middle(const Image& image, const AVFrame& frame) {
  const AVPixelFormat format = planar_format(image, frame);
  if (middle_->format != format || !av_frame_is_writable(middle_.get())) {
    av_frame_unref(middle_.get());
    middle_->format = format;
    middle_->width = static_cast<int>(image.size.width);
    middle_->height = static_cast<int>(image.size.height);
    check(av_frame_get_buffer(middle_.get(), 0), file_, "make a frame");
  }
  middle_->colorspace = is_ycbcr(frame) ? frame.colorspace : AVCOL_SPC_RGB;
  middle_->color_range = is_ycbcr(frame) ? frame.color_range : AVCOL_RANGE_JPEG;
  middle_->color_primaries = frame.color_primaries;
  middle_->color_trc = frame.color_trc;
}

void Scaler::scale(const AVFrame& from, AVFrame& to) {
  check(sws_scale_frame(context_.get(), &to, &from), file_, "convert the video's pixels");
}

void Scaler::to_image(const AVFrame& from, Image& to) {
  prepare_middle(to, from);
  const Coding coding(*middle_, file_);
  scale(from, *middle_);
  if (to.format == PixelFormat::rgba8) {
    interleave<std::uint8_t, std::uint8_t>(*middle_, coding, to);
  } else {
    interleave<std::uint16_t, float>(*middle_, coding, to);
  }
}

void Scaler::to_frame(const Image& from, AVFrame& to) {
  prepare_middle(from, to);
  if (from.format == PixelFormat::rgba8) {
    separate<std::uint8_t, std::uint8_t>(from, Coding(*middle_, file_), *middle_);
  } else {
    separate<std::uint16_t, float>(from, Coding(*middle_, file_), *middle_);
  }
  check(av_frame_get_buffer(&to, 0), file_, "make a frame");
  scale(*middle_, to);
}

}  // namespace lacquer::media
