#pragma once

#include <lacquer/volume.h>

#include "base/field.h"

namespace lacquer {

/// Adds the volumes of the table's `[[volume]]` list. Some may be there even if it fails.
void read_volumes(const Field& parent, Volumes& volumes);

}  // namespace lacquer
