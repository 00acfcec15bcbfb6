// `explain` and `bench`.

#include <lacquer/explain.h>
#include <lacquer/scene_renderer.h>

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/text.h"
#include "bench/measure.h"
#include "json.h"
#include "scenes.h"

namespace lacquer::cli {
namespace {

constexpr std::string_view adapter_names[] = {"discrete", "integrated", "software"};

std::string_view to_string(PassForm form) { return form == PassForm::compute ? "compute" : "fragment"; }

AdapterClass adapter_named(std::string_view name) {
  if (name.empty()) return Device::create().transform(adapter_class).value_or(AdapterClass::discrete);
  return static_cast<AdapterClass>(std::ranges::find(adapter_names, name) - adapter_names);
}

/// Without the noise that blending in 32-bit floats leaves.
double shortest(double number) { return parse_number(fmt::format("{:.6g}", number)).value_or(number); }

Json to_json(const PassInfo& pass, bool with_wgsl) {
  Json json{{"effects", pass.effects},
            {"stages", pass.stages},
            {"form", to_string(pass.form)},
            {"size", {pass.size.width, pass.size.height}},
            {"reason", pass.reason}};
  if (with_wgsl) json["wgsl"] = pass.wgsl;
  return json;
}

/// The tier that this machine draws the scene in. Only a frame shows how much of it rays can meet.
GiStatus gi_status(const Scene& scene) {
  const Result<Device> device = Device::create();
  if (!device) return {scene.gi, GiMode::forward, device.error().message};
  Image pixel{.size = {1, 1}};
  return unwrap(SceneRenderer(*device, {.offline = true}).render(scene, {.samples = 1}, pixel)).gi;
}

/// What a scene has besides passes. Leaves the effects at the camera in `stack`.
Json describe_scene(const ExplainArgs& args, Stack& stack) {
  if (!is_scene_file(args.scene))
    fail_in(Code::bad_value, args.scene, "this is not a *.scene.toml",
            "a look goes after --look, and an effect after -e");
  SceneFile file = load_scene(args.scene, make_materials(args.stack, stack.library()));
  Scene& scene = file.scene();
  for (const std::string& look : args.stack.looks) unwrap(scene.look.add_look(look));
  for (const std::string& spec : args.stack.specs) unwrap(scene.look.add_spec(spec));
  Vec3 camera = scene.camera.position;
  std::ranges::copy(args.camera, camera.begin());
  if (!std::ranges::all_of(camera, [](float number) { return std::isfinite(number); }))
    fail(Code::bad_value, {}, "--camera needs three finite numbers");
  ActiveProfile profile;
  scene.volumes.resolve(scene.look, camera, profile);
  stack = profile.stack;

  Json volumes = Json::array(), effects = Json::array();
  for (const auto& [id, weight] : profile.contributors)
    volumes.push_back({{"id", id}, {"name", scene.volumes.find(id)->name}, {"weight", shortest(weight)}});
  for (const auto& [entry, phase] : stack.order()) {
    if (!entry->active()) continue;
    Json params = Json::object();
    for (std::size_t i = 0; const Param& param : entry->effect()->params) {
      Value value = entry->held()[i++].value;
      if (param.type != ParamType::integer) std::ranges::transform(value.numbers, value.numbers.begin(), shortest);
      params[param.name] = cli::to_json(param, value);
    }
    effects.push_back({{"name", entry->effect()->name}, {"weight", shortest(entry->weight)}, {"params", params}});
  }
  const GiStatus gi = gi_status(scene);
  return {{"gi",
           {{"requested", to_string(gi.requested)},
            {"effective", to_string(gi.effective)},
            {"fallback_reason", gi.fallback_reason.empty() ? Json() : Json(gi.fallback_reason)},
            {"meshes_built", gi.meshes_built},
            {"instances", gi.instances},
            {"lights", gi.lights}}},
          {"camera", {shortest(camera[0]), shortest(camera[1]), shortest(camera[2])}},
          {"volumes", volumes},
          {"effects", effects}};
}

void print_scene(const Json& scene, std::string_view margin) {
  const auto text = [](const Json& json) {
    return json.is_string() ? json.get<std::string>() : json.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  const Json& gi = scene["gi"];
  fmt::println("{}gi: {} is requested, and {} is used", margin, text(gi["requested"]), text(gi["effective"]));
  if (!gi["fallback_reason"].is_null()) fmt::println("{}  because {}", margin, text(gi["fallback_reason"]));
  if (gi["effective"] != "forward")
    fmt::println("{}  meshes built: {}, instances: {}, lights: {}", margin, text(gi["meshes_built"]),
                 text(gi["instances"]), text(gi["lights"]));
  fmt::println("\n{}at {}:", margin, text(scene["camera"]));
  for (const Json& volume : scene["volumes"])
    fmt::println("{}  volume {}, weight {} {}", margin, text(volume["id"]), text(volume["weight"]),
                 text(volume["name"]));
  for (const Json& effect : scene["effects"])
    fmt::println("{}  {}, weight {} {}", margin, text(effect["name"]), text(effect["weight"]), text(effect["params"]));
  fmt::println("");
}

}  // namespace

void explain(const ExplainArgs& args) {
  Stack stack = make_stack(args.stack);
  Json report = args.scene.empty() ? Json::object() : describe_scene(args, stack);
  const ExplainDesc desc{adapter_named(args.adapter), args.no_fuse ? Fusion::per_effect : Fusion::full, args.size};
  const std::string_view adapter = adapter_names[std::to_underlying(desc.adapter)];
  const std::vector<PassInfo> passes = unwrap(lacquer::explain(stack, desc));
  if (args.json) {
    Json listed = Json::array();
    for (const PassInfo& pass : passes) listed.push_back(to_json(pass, args.wgsl));
    report.update({{"adapter", adapter}, {"passes", listed}});
    return print(report);
  }
  // With shaders the rest becomes comments, so that one pass can be saved as a WGSL file.
  const std::string_view margin = args.wgsl ? "// " : "";
  if (!args.scene.empty()) print_scene(report, margin);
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
