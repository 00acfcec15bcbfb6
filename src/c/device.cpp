#include "c/handles.h"

using namespace lacquer;
using namespace lacquer::c;

LacquerError* lacquer_device_create(uint32_t flags, LacquerDevice** device) {
  return guard([&] {
    auto& result = *GIVEN(device);
    result = new LacquerDevice{unwrap(Device::create({.software = choice(flags, 0, LACQUER_SOFTWARE, "flag") != 0}))};
  });
}

LacquerError* lacquer_device_borrow(WGPUDevice handle, WGPUAdapter adapter, LacquerDevice** device) {
  return guard([&] {
    auto& result = *GIVEN(device);
    result = new LacquerDevice{unwrap(Device::borrow(handle, adapter))};
  });
}

void lacquer_device_destroy(LacquerDevice* device) { delete device; }

LacquerError* lacquer_device_handle(const LacquerDevice* device, WGPUDevice* handle) {
  return guard([&] { *GIVEN(handle) = GIVEN(device)->device.handle(); });
}

LacquerError* lacquer_device_adapter_name(const LacquerDevice* device, const char** name) {
  return guard([&] { *GIVEN(name) = GIVEN(device)->device.adapter_name().c_str(); });
}
