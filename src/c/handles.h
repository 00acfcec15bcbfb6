#pragma once

// The handles that more than one file of the C API looks into. Each also keeps what it last handed out.

#include <lacquer/device.h>
#include <lacquer/filter_registry.h>
#include <lacquer/volume.h>

#include "c/boundary.h"

struct LacquerDevice {
  lacquer::Device device;
};

struct LacquerLibrary {
  struct Names {
    std::vector<std::string> strings;
    std::vector<const char*> pointers;
  };
  struct Description {
    lacquer::EffectRef effect;
    std::vector<std::vector<const char*>> options;
    std::vector<LacquerParamInfo> params;
    LacquerEffectInfo info;
  };

  lacquer::Library library;
  Names names;
  Description description;
};

/// Any stack can take the result of volumes.
struct LacquerStack : lacquer::ActiveProfile {
  std::vector<LacquerContributor> applied;
  std::vector<LacquerEntryInfo> entries;
  std::vector<lacquer::EffectRef> effects;  ///< Which hold the names in `entries`.
  lacquer::Value value;
};

struct LacquerVolumes {
  lacquer::Volumes volumes;
};

namespace lacquer::c {

FilterRegistry& registry_of(LacquerFilters& filters);

}  // namespace lacquer::c
