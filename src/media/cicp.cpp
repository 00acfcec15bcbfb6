#include "media/cicp.h"

extern "C" {
#include <libavutil/csp.h>
}

#include <algorithm>
#include <cmath>

namespace lacquer::media {
namespace {

/// In cd/m². Diffuse white (ITU-R BT.2408) becomes 1; HLG is shown as on its reference display (BT.2100).
constexpr double diffuse_white = 203;
constexpr double hlg_peak = 1000;
constexpr double hlg_system_gamma = 1.2;

/// FFmpeg's curve for `code`, with light multiplied by `scale`.
Transfer standard_transfer(AVColorTransferCharacteristic code, double scale) {
  const av_csp_trc_function encode = av_csp_trc_func_from_id(code);
  const av_csp_trc_function decode = av_csp_trc_func_inv_from_id(code);
  return {.to_light = {[=](double signal) { return decode(std::max(signal, 0.0)) * scale; }},
          .from_light = {[=](double light) { return encode(std::max(light, 0.0) / scale); }}};
}

Transfer transfer_of(AVColorTransferCharacteristic code) {
  switch (code) {
    case AVCOL_TRC_LINEAR: return {};
    case AVCOL_TRC_GAMMA22: return Transfer::gamma(2.2);
    case AVCOL_TRC_LOG:
    case AVCOL_TRC_LOG_SQRT:
    case AVCOL_TRC_SMPTE428: return standard_transfer(code, 1);
    case AVCOL_TRC_SMPTE2084: {
      Transfer pq = standard_transfer(code, 1 / diffuse_white);
      pq.hdr = true;
      return pq;
    }
    case AVCOL_TRC_ARIB_STD_B67: {
      Transfer hlg = standard_transfer(code, std::pow(hlg_peak / diffuse_white, 1 / hlg_system_gamma));
      hlg.luminance_exponent = hlg_system_gamma;
      hlg.hdr = true;
      return hlg;
    }
    // BT.709 and its kin describe a camera. Computers show such video as sRGB, so a frame grab must look the same.
    default: return Transfer::srgb();
  }
}

Matrix colorants_for(AVColorPrimaries code) {
  const AVColorPrimariesDesc* known = av_csp_primaries_desc_from_id(code);
  // Players do not tell the primaries of standard definition from those of BT.709.
  if (!known || code == AVCOL_PRI_BT470BG || code == AVCOL_PRI_SMPTE170M || code == AVCOL_PRI_SMPTE240M)
    return srgb_colorants();
  Chromaticities chromaticities;
  auto next = chromaticities.begin();
  for (const AVCIExy& point : {known->prim.r, known->prim.g, known->prim.b, known->wp}) {
    *next++ = av_q2d(point.x);
    *next++ = av_q2d(point.y);
  }
  return colorants_of(chromaticities).value_or(srgb_colorants());
}

}  // namespace

ColorProfile profile_from_cicp(int primaries, int transfer, FileFormat origin) {
  ColorProfile profile(origin, transfer_of(static_cast<AVColorTransferCharacteristic>(transfer)),
                       colorants_for(static_cast<AVColorPrimaries>(primaries)));
  profile.primaries_code = primaries;
  profile.transfer_code = transfer;
  return profile;
}

}  // namespace lacquer::media
