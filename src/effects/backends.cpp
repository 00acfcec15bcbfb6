#include <lacquer/shader_backend.h>

#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "base/text.h"
#include "effects/inject.h"
#include "effects/load_effect.h"
#include "shader/ir/builtin.h"
#include "shader/wgsl/words.h"

namespace lacquer {
namespace {

/// One reader takes WGSL with Bevy's directives or without.
class WgslBackend : public ShaderBackend {
 public:
  WgslBackend(std::string name, std::string extension) : name_(std::move(name)), extension_(std::move(extension)) {}

  std::string name() const override { return name_; }
  std::vector<std::string> extensions() const override { return {extension_}; }
  Result<Translation> translate(const ShaderText& source) const override {
    return Translation{std::string(source.text)};
  }

  std::vector<BuiltinUniform> builtin_uniforms() const override {
    return {{"uniforms.time", "f32", "Seconds since the start"},
            {"uniforms.delta_time", "f32", "Seconds since the frame before"},
            {"uniforms.resolution", "vec2f", "The image's size in pixels"},
            {"uniforms.mouse", "vec4f", "In pixels: where the pointer is, and where it was pressed"},
            {"uniforms.frame", "u32", "Frames since the effect began"}};
  }

  std::vector<SyntaxRule> syntax_tokens() const override {
    using std::ranges::to;
    using Words = std::vector<std::string>;
    return {{SyntaxRule::Kind::keyword, to<Words>(wgsl::keywords())},
            {SyntaxRule::Kind::type, to<Words>(std::views::keys(wgsl::predeclared_types()))},
            {SyntaxRule::Kind::function, to<Words>(std::views::transform(ir::all_builtins(), &ir::Builtin::name))}};
  }

 private:
  std::string name_;
  std::string extension_;
};

/// The longest of its extensions that the name has; 0 for none.
std::size_t extension_match(const ShaderBackend& backend, std::string_view name) {
  std::size_t longest = 0;
  for (const std::string& extension : backend.extensions())
    if (to_lower(name).ends_with("." + extension)) longest = std::max(longest, extension.size());
  return longest;
}

}  // namespace

ShaderBackends all_backends(const ShaderBackends& added) {
  static const ShaderBackends own{std::make_shared<WgslBackend>("WGSL", "wgsl"),
                                  std::make_shared<WgslBackend>("Bevy", "bevy.wgsl")};
  ShaderBackends all = own;
  std::ranges::copy_if(added, std::back_inserter(all), [](const ShaderBackendRef& each) { return each != nullptr; });
  return all;
}

ShaderBackendRef find_backend(const ShaderText& source, const ShaderBackends& added) {
  ShaderBackends candidates = all_backends(added);
  const auto match = [&](const ShaderBackendRef& each) { return extension_match(*each, source.name); };
  const std::size_t best = std::ranges::max(std::views::transform(candidates, match));
  std::erase_if(candidates, [&](const ShaderBackendRef& each) { return match(each) < best; });
  for (const ShaderBackendRef& each : std::views::reverse(candidates))
    if (candidates.size() == 1 || each->recognizes(source)) return each;
  return best > 0 ? candidates.back() : candidates.front();
}

wgsl::Shader read_shader(const SourceRef& source, const ShaderBackend& backend, const wgsl::ReadOptions& options) {
  Result<Translation> translated = backend.translate({source->name, source->text, source->on_disk});
  if (!translated && translated.error().file.empty()) translated.error().file = source->name;
  Translation translation = unwrap(std::move(translated));
  if (translation.shader) return *translation.shader;
  if (translation.wgsl == source->text) return read_with_inputs(source, options);
  return read_with_inputs(make_source(source->name + " (as WGSL)", std::move(translation.wgsl), source->on_disk),
                          options);
}

wgsl::Shader read_shader(const SourceRef& source, const LibraryDesc& desc, std::vector<std::string>* dependencies) {
  const ShaderBackendRef backend = find_backend({source->name, source->text, source->on_disk}, desc.backends);
  for (const std::string_view extension : {".glsl", ".frag", ".vert", ".shadertoy"}) {
    if (backend == all_backends()[0] && to_lower(source->name).ends_with(extension))
      fail_in(Code::unsupported, source->name, "this program cannot read GLSL",
              "link lacquer::glsl, and set LibraryDesc::backends to glsl_backends()");
  }
  return read_shader(source, *backend, {.import_folders = desc.import_folders, .dependencies = dependencies});
}

}  // namespace lacquer
