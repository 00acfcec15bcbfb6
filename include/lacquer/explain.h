#pragma once

#include <lacquer/device.h>
#include <lacquer/frame.h>
#include <lacquer/planning.h>
#include <lacquer/stack.h>

namespace lacquer {

struct ExplainDesc {
  AdapterClass adapter = AdapterClass::discrete;
  Fusion fusion = Fusion::full;
  Size size{1920, 1080};  ///< Of a source and a target that hold linear light as rgba16float.
};

struct PassInfo {
  std::vector<std::string> effects;  ///< That have a part in it, in order.
  std::vector<std::string> stages;   ///< The same in detail: conversions too, and an effect's own passes by name.
  PassForm form = PassForm::compute;
  Size size;
  std::string reason;  ///< Why it ends where it does.
  std::string wgsl;
};

/// The passes that a stack runs as. Needs no device.
[[nodiscard]] Result<std::vector<PassInfo>> explain(const Stack& stack, const ExplainDesc& desc = {});

[[nodiscard]] AdapterClass adapter_class(const Device& device);

}  // namespace lacquer
