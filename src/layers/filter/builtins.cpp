#include "layers/filter/builtins.h"

#include <filesystem>
#include <mutex>

#include "base/embedded.h"
#include "base/failure.h"
#include "effects/library_state.h"
#include "layers/filter/make_filter.h"

namespace lacquer::filter {
namespace {

EffectRef read_embedded(std::string_view folder, std::string_view name) {
  FileVersions unwatched;
  return Library::State().load(std::string(name), embedded_source(fmt::format("{}/{}.wgsl", folder, name)), unwatched);
}

// These two are put together around the blur. Both end on what their entry was given, so earlier entries survive.

std::vector<FilterPass> bloom_passes(const FilterValues& values) {
  return {{0, {{"threshold", values["threshold"]}}},
          {1, {{"radius", values["radius"]}}},
          {2, {{"intensity", values["intensity"]}}, true}};
}

std::vector<FilterPass> shadow_passes(const FilterValues& values) {
  return {{0, {{"radius", values["spread"]}}},
          {1, {{"color", values["color"]}, {"offsetX", values["offsetX"]}, {"offsetY", values["offsetY"]}}, true}};
}

Filter read_builtin(const std::string& name, FilterFamily family) {
  const EffectRef own = read_embedded(family == FilterFamily::morph ? "morphs" : "filters", name);
  if (name == "bloom")
    return make_filter({.name = name, .passes = bloom_passes},
                       {read_embedded("filters/parts", "bright"), builtin("blur")->effects[0], own});
  if (name == "shadow") return make_filter({.name = name, .passes = shadow_passes}, {builtin("blur")->effects[0], own});
  return make_filter({}, {own});
}

}  // namespace

const std::map<std::string, FilterFamily, std::less<>>& builtin_families() {
  static const auto families = [] {
    std::map<std::string, FilterFamily, std::less<>> found;
    for (const EmbeddedFile& file : embedded_files()) {
      const std::filesystem::path path = file.name;
      if (path.parent_path() == "filters") found[path.stem().string()] = FilterFamily::filter;
      if (path.parent_path() == "morphs") found[path.stem().string()] = FilterFamily::morph;
    }
    return found;
  }();
  return families;
}

FilterRef builtin(std::string_view name) {
  static std::recursive_mutex mutex;
  static std::map<std::string_view, FilterRef> read;
  const auto known = builtin_families().find(name);
  if (known == builtin_families().end()) return nullptr;
  const std::scoped_lock lock(mutex);
  FilterRef& found = read[known->first];
  if (!found) {
    Filter made = read_builtin(known->first, known->second);
    made.builtin = true;
    found = std::make_shared<const Filter>(std::move(made));
  }
  return found;
}

const EffectRef& fade_effect() {
  static const EffectRef effect = read_embedded("filters/parts", "fade");
  return effect;
}

}  // namespace lacquer::filter
