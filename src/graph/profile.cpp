#include "graph/profile.h"

namespace lacquer::graph {

AdapterClass adapter_class(WGPUAdapterType type) {
  if (type == WGPUAdapterType_CPU) return AdapterClass::software;
  return type == WGPUAdapterType_DiscreteGPU ? AdapterClass::discrete : AdapterClass::integrated;
}

Profile profile_for(AdapterClass adapter) {
  Profile profile;
  if (adapter == AdapterClass::integrated) profile.form = PassForm::fragment;
  if (adapter == AdapterClass::software)
    profile = {.packs_halves_quickly = false, .transcendental = 30, .seam = 25, .read = 100, .store = 150};
  return profile;
}

}  // namespace lacquer::graph
