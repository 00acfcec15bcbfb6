// lacquer-bench [WxH] [SPEC]...: times a stack, by default the reference chain.

#include <lacquer/explain.h>

#include "base/failure.h"
#include "base/text.h"
#include "bench/measure.h"

int main(int argc, char** argv) {
  using namespace lacquer;
  const Result<> result = capture([&] {
    std::vector<std::string_view> specs(argv + 1, argv + argc);
    std::optional<Size> size = specs.empty() ? std::nullopt : parse_size(specs.front());
    if (size) specs.erase(specs.begin());
    if (specs.empty()) specs.assign_range(bench::reference_chain);

    Stack stack;
    for (const std::string_view spec : specs) unwrap(stack.add_spec(spec));
    const Device device = unwrap(Device::create());
    if (!size) size = adapter_class(device) == AdapterClass::software ? Size{1920, 1080} : Size{3840, 2160};
    fmt::print("{}", bench::summarize(bench::measure(device, stack, *size), device, *size));
  });
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
