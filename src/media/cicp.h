#pragma once

#include "media/profile.h"

namespace lacquer::media {

/// The profile for the code points of ITU-T H.273, which video and PNG use. What they leave open is taken for sRGB.
ColorProfile profile_from_cicp(int primaries, int transfer, FileFormat origin);

}  // namespace lacquer::media
