#include "testing/gpu.h"

#include "base/failure.h"

namespace lacquer::testing {

const Device& shared_device() {
  // Never destroyed: at exit the driver may be gone before it.
  static const Device& device = *new Device(unwrap(Device::create()));
  return device;
}

}  // namespace lacquer::testing
