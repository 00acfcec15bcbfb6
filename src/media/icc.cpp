#include "media/icc.h"

#include <algorithm>
#include <cmath>

#include "media/pixels.h"

namespace lacquer::media {
namespace {

using CurveHandle = Handle<cmsToneCurve, cmsFreeToneCurve>;

constexpr cmsTagSignature colorant_tags[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};
constexpr cmsTagSignature curve_tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};

IccHandle open_icc(std::string_view icc) { return IccHandle(cmsOpenProfileFromMem(icc.data(), icc.size())); }

std::string_view data_space(std::string_view icc) { return icc.size() < 20 ? "" : icc.substr(16, 4); }

Curve formula(cmsToneCurve* owned) {
  if (!owned) throw std::bad_alloc();
  return [curve = std::shared_ptr<cmsToneCurve>(CurveHandle(owned))](double x) {
    return cmsEvalToneCurveFloat(curve.get(), static_cast<float>(x));
  };
}

/// Tables are interpolated here because lcms rounds their results to 16 bits, which merges shadows.
void add_curve(const cmsToneCurve* curve, Transfer& transfer) {
  if (cmsGetToneCurveParametricType(curve) != 0) {
    transfer.to_light.push_back(formula(cmsDupToneCurve(curve)));
    transfer.from_light.push_back(formula(cmsReverseToneCurve(curve)));
    return;
  }
  const cmsUInt16Number* entries = cmsGetToneCurveEstimatedTable(curve);
  const std::vector<double> table(entries, entries + cmsGetToneCurveEstimatedTableEntries(curve));
  const auto last = static_cast<double>(table.size() - 1);
  transfer.to_light.emplace_back([table, last](double x) {
    const double place = x > 0 ? x * last : 0;
    const auto i = static_cast<std::size_t>(std::min(place, last - 1));
    return std::lerp(table[i], table[i + 1], place - static_cast<double>(i)) / 65535;
  });
  transfer.from_light.emplace_back([table, last](double light) {
    const auto above = std::lower_bound(table.begin() + 1, table.end() - 1, light * 65535);
    const double rise = above[0] - above[-1];
    const double fraction = rise > 0 ? (light * 65535 - above[-1]) / rise : 0;
    return (static_cast<double>(above - table.begin() - 1) + fraction) / last;
  });
}

CurveHandle tabulate(const Curves& curves, std::size_t channel) {
  if (curves.empty()) return CurveHandle(cmsBuildGamma(nullptr, 1));
  const Curve& curve = curves[std::min(channel, curves.size() - 1)];
  std::array<cmsUInt16Number, 1024> table;
  for (int i = 0; i < 1024; ++i) table[i] = std::lround(std::clamp(curve(i / 1023.0), 0.0, 1.0) * 65535);
  return CurveHandle(cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data()));
}

}  // namespace

std::optional<Matrix> read_colorants(const IccHandle& profile) {
  Matrix colorants;
  for (int c = 0; c < 3; ++c) {
    const auto* xyz = static_cast<const cmsCIEXYZ*>(cmsReadTag(profile.get(), colorant_tags[c]));
    if (!xyz || !std::isfinite(xyz->X + xyz->Y + xyz->Z)) return std::nullopt;
    colorants[0][c] = xyz->X;
    colorants[1][c] = xyz->Y;
    colorants[2][c] = xyz->Z;
  }
  return colorants;
}

bool is_cmyk_profile(std::string_view icc) { return data_space(icc) == "CMYK"; }

std::optional<ColorProfile> profile_from_icc(std::string_view icc, FileFormat origin) {
  const IccHandle handle = open_icc(icc);
  if (!handle || cmsGetPCS(handle.get()) != cmsSigXYZData) return std::nullopt;
  const bool grey = data_space(icc) == "GRAY";
  const std::optional<Matrix> colorants = grey ? srgb_colorants() : read_colorants(handle);
  if (!colorants) return std::nullopt;

  Transfer transfer;
  bool linear = true;
  for (int c = 0; c < (grey ? 1 : 3); ++c) {
    const auto* curve = static_cast<cmsToneCurve*>(cmsReadTag(handle.get(), grey ? cmsSigGrayTRCTag : curve_tags[c]));
    if (!curve || cmsGetToneCurveEstimatedTableEntries(curve) < 2) return std::nullopt;
    linear = linear && cmsIsToneCurveLinear(curve);
    add_curve(curve, transfer);
  }
  ColorProfile profile(origin, linear ? Transfer{} : std::move(transfer), *colorants);
  // libpng refuses a profile whose length is not the one in its header, and JPEG files often pad theirs.
  const std::uint32_t stated_size = big_endian_at(icc, 0);
  if (stated_size <= icc.size()) profile.icc = icc.substr(0, stated_size);
  return profile;
}

bool apply_icc(std::string_view icc, Image& image) {
  const IccHandle from = open_icc(icc);
  const IccHandle to(cmsCreate_sRGBProfile());
  if (!from) return false;
  const bool inks = is_cmyk_profile(icc);
  const bool grey = data_space(icc) == "GRAY";
  // lcms builds its fast tables only for integer pixels.
  const cmsUInt32Number layout = inks ? TYPE_CMYK_16 : grey ? TYPE_GRAY_16 | EXTRA_SH(3) : TYPE_RGBA_16;
  const Handle<void, cmsDeleteTransform> transform(cmsCreateTransform(
      from.get(), layout, to.get(), TYPE_RGB_16, INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION));
  if (!transform) return false;

  const std::size_t width = image.size.width;
  std::vector<std::uint16_t> source(width * 4);
  std::vector<std::uint16_t> result(width * 3);
  for (std::size_t y = 0; y < image.size.height; ++y) {
    const std::span<float> row = view_as<float>(image).subspan(y * width * 4, width * 4);
    std::ranges::transform(row, source.begin(), [](float v) { return std::lrint(std::clamp(v, 0.0f, 1.0f) * 65535); });
    cmsDoTransform(transform.get(), source.data(), result.data(), width);
    for (std::size_t x = 0; x < width; ++x) {
      for (std::size_t c = 0; c < 3; ++c) row[x * 4 + c] = static_cast<float>(result[x * 3 + c]) / 65535;
      if (inks) row[x * 4 + 3] = 1;
    }
  }
  return true;
}

std::string icc_for(const ColorProfile& profile, bool grey) {
  if (data_space(profile.icc) == (grey ? "GRAY" : "RGB ")) return profile.icc;

  const Curves& curves = profile.transfer.to_light;
  const IccHandle handle(grey ? cmsCreateGrayProfile(cmsD50_xyY(), tabulate(curves, 1).get())
                              : cmsCreateRGBProfile(cmsD50_xyY(), nullptr, nullptr));
  if (!handle) throw std::bad_alloc();
  for (int c = 0; c < (grey ? 0 : 3); ++c) {
    const cmsCIEXYZ colorant{profile.colorants[0][c], profile.colorants[1][c], profile.colorants[2][c]};
    cmsWriteTag(handle.get(), colorant_tags[c], &colorant);
    cmsWriteTag(handle.get(), curve_tags[c], tabulate(curves, c).get());
  }
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(handle.get(), nullptr, &size);
  std::string icc(size, '\0');
  cmsSaveProfileToMem(handle.get(), icc.data(), &size);
  // The header's date is fixed, at the start of 2000, so that equal inputs give equal files.
  return icc.replace(24, 12, std::string_view("\x07\xD0\0\1\0\1\0\0\0\0\0\0", 12));
}

}  // namespace lacquer::media
