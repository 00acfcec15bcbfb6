#include "c/handles.h"

using namespace lacquer;
using namespace lacquer::c;

namespace {

LibraryDesc read_desc(const LacquerLibraryDesc& desc) {
  LibraryDesc read;
  for (const char* import_folder : array_of(desc.import_folders, desc.import_folder_count, "import_folders"))
    read.import_folders.emplace_back(GIVEN(import_folder));
  if (!desc.read_image) return read;
  read.read_image = [callback = desc.read_image, user = desc.user](const std::string& path) -> Result<Image> {
    LacquerImage image{};
    Result<Image> result = capture([&] {
      if (!callback(user, path.c_str(), &image)) fail(Code::io, {}, "cannot read the image");
      return read_image(image);
    });
    if (!result) result.error().file = path;
    return result;
  };
  return read;
}

std::vector<const char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<const char*> pointers;
  pointers.reserve(strings.size());
  for (const std::string& each : strings) pointers.push_back(each.c_str());
  return pointers;
}

LacquerLibrary::Description describe(const EffectRef& effect) {
  LacquerLibrary::Description made{effect};
  made.options.reserve(effect->params.size());
  for (const Param& param : effect->params) {
    const std::vector<const char*>& options = made.options.emplace_back(pointers_to(param.options));
    const bool slides = param.min && param.max;
    made.params.push_back({.name = param.name.c_str(),
                           .type = to_string(param.type).data(),  // NOLINT(bugprone-*): a view of a whole literal.
                           .description = param.description.c_str(),
                           .default_value = param.default_value.numbers.data(),
                           .count = param.default_value.numbers.size(),
                           .min = slides ? *param.min : 0,
                           .max = slides ? *param.max : 0,
                           .step = param.step.value_or(0),
                           .flags = param.hidden ? std::uint32_t{LACQUER_HIDDEN} : 0,
                           .options = options.data(),
                           .option_count = options.size()});
  }
  made.info = {effect->name.c_str(), effect->description.c_str(), write_phase(effect->phase), made.params.data(),
               made.params.size()};
  return made;
}

}  // namespace

LacquerError* lacquer_library_create(const LacquerLibraryDesc* desc, LacquerLibrary** library) {
  return guard([&] {
    auto& result = *GIVEN(library);
    result = new LacquerLibrary{Library(desc ? read_desc(*desc) : LibraryDesc())};
  });
}

void lacquer_library_destroy(LacquerLibrary* library) { delete library; }

LacquerError* lacquer_library_add(LacquerLibrary* library, const char* name, const char* wgsl) {
  return guard([&] { unwrap(GIVEN(library)->library.add(GIVEN(name), GIVEN(wgsl))); });
}

LacquerError* lacquer_library_names(LacquerLibrary* library, const char* const** names, size_t* count) {
  return guard([&] {
    auto results = std::tie(*GIVEN(names), *GIVEN(count));
    auto& [strings, pointers] = GIVEN(library)->names;
    strings = library->library.names();
    pointers = pointers_to(strings);
    results = std::tuple(pointers.data(), pointers.size());
  });
}

LacquerError* lacquer_library_describe(LacquerLibrary* library, const char* use, const LacquerEffectInfo** info) {
  return guard([&] {
    auto& result = *GIVEN(info);
    const EffectRef effect = unwrap(GIVEN(library)->library.find(GIVEN(use)));
    library->description = describe(effect);
    result = &library->description.info;
  });
}
