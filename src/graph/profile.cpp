#include "graph/profile.h"

#include <cstdio>
#include <cstdlib>

namespace lacquer::graph {

AdapterClass adapter_class(WGPUAdapterType type) {
  if (type == WGPUAdapterType_CPU) return AdapterClass::software;
  return type == WGPUAdapterType_DiscreteGPU ? AdapterClass::discrete : AdapterClass::integrated;
}

Profile profile_for(AdapterClass adapter) {
  Profile profile;
  if (adapter == AdapterClass::integrated) profile.form = PassForm::fragment;
  if (adapter == AdapterClass::software) profile = {.transcendental = 25, .read = 120, .store = 300};
  if (const char* t = getenv("TILING"))
    sscanf(t, "%u,%u,%u", &profile.tiling.group_width, &profile.tiling.group_height, &profile.tiling.column_height);
  return profile;
}

}  // namespace lacquer::graph
