// `explain` and `bench`.

#include <lacquer/explain.h>

#include "base/failure.h"
#include "base/text.h"
#include "bench/measure.h"
#include "commands.h"
#include "json.h"

namespace lacquer::cli {
namespace {

constexpr std::string_view adapter_names[] = {"discrete", "integrated", "software"};

std::string_view to_string(PassForm form) { return form == PassForm::compute ? "compute" : "fragment"; }

AdapterClass adapter_named(std::string_view name) {
  if (name.empty()) return Device::create().transform(adapter_class).value_or(AdapterClass::discrete);
  return static_cast<AdapterClass>(std::ranges::find(adapter_names, name) - adapter_names);
}

Json to_json(const PassInfo& pass, bool with_wgsl) {
  Json json{{"effects", pass.effects},
            {"stages", pass.stages},
            {"form", to_string(pass.form)},
            {"size", {pass.size.width, pass.size.height}},
            {"reason", pass.reason}};
  if (with_wgsl) json["wgsl"] = pass.wgsl;
  return json;
}

}  // namespace

void explain(const ExplainArgs& args) {
  const Stack stack = make_stack(args.stack);
  const ExplainDesc desc{adapter_named(args.adapter), args.no_fuse ? Fusion::per_effect : Fusion::full, args.size};
  const std::string_view adapter = adapter_names[std::to_underlying(desc.adapter)];
  const std::vector<PassInfo> passes = unwrap(lacquer::explain(stack, desc));
  if (args.json) {
    Json listed = Json::array();
    for (const PassInfo& pass : passes) listed.push_back(to_json(pass, args.wgsl));
    return print({{"adapter", adapter}, {"passes", listed}});
  }
  // With shaders the rest becomes comments, so that one pass can be saved as a WGSL file.
  const std::string_view margin = args.wgsl ? "// " : "";
  fmt::println("{}{} {}, planned for {} adapters", margin, passes.size(), passes.size() == 1 ? "pass" : "passes",
               adapter);
  for (std::size_t i = 0; i < passes.size(); ++i) {
    const PassInfo& pass = passes[i];
    fmt::println("\n{}pass {}: {}, {}x{}", margin, i + 1, to_string(pass.form), pass.size.width, pass.size.height);
    fmt::println("{}  {}", margin, join(pass.stages, " > "));
    fmt::println("{}  ends because {}", margin, pass.reason);
    if (args.wgsl) fmt::print("\n{}", pass.wgsl);
  }
}

void benchmark(const BenchArgs& args) {
  const Stack stack = make_stack(args.stack);
  const Device device = unwrap(Device::create());
  const bench::Timings timings = bench::measure(device, stack, args.size);
  if (!args.json) return fmt::print("{}", bench::summarize(timings, device, args.size));
  print({{"adapter", device.adapter_name()},
         {"size", {args.size.width, args.size.height}},
         {"passes", timings.passes},
         {"fused_ms", timings.fused_ms},
         {"unfused_fragment_ms", timings.unfused_fragment_ms},
         {"unfused_compute_ms", timings.unfused_compute_ms},
         {"copy_ms", timings.copy_ms},
         {"record_us", timings.record_us}});
}

}  // namespace lacquer::cli
