#pragma once

#include <lcms2.h>

#include "media/handle.h"
#include "media/profile.h"

namespace lacquer::media {

using IccHandle = Handle<void, cmsCloseProfile>;

std::optional<Matrix> read_colorants(const IccHandle& profile);

/// Whether the header of the ICC profile says that it describes inks.
bool is_cmyk_profile(std::string_view icc);

/// Empty unless the ICC profile is made of curves and a matrix.
std::optional<ColorProfile> profile_from_icc(std::string_view icc, FileFormat origin);

/// For profiles made of look-up tables: converts `image`, rgba32f with straight alpha, to sRGB. With a CMYK profile
/// the four channels are inks, from 0 for none. Returns false, and changes nothing, if the profile cannot be used.
bool apply_icc(std::string_view icc, Image& image);

/// The ICC profile to embed in a grey or an RGB file: the original if it suits, or else one that means the same.
std::string icc_for(const ColorProfile& profile, bool grey);

}  // namespace lacquer::media
