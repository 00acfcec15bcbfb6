#include <lacquer/glsl.h>
#include <lacquer/media/image_file.h>

#include "base/failure.h"
#include "commands.h"

namespace lacquer::cli {
namespace {

Result<Image> read_texture(const std::string& path) {
  return media::read_image(path, {.convert_to_srgb = true}).transform([](media::ImageFile file) {
    return std::move(file.image);
  });
}

}  // namespace

LibraryDesc library_desc(const std::vector<std::string>& import_folders) {
  return {.import_folders = import_folders, .read_image = read_texture, .backends = glsl_backends()};
}

Library make_library(const StackArgs& args) { return Library(library_desc(args.import_folders)); }

Stack make_stack(const StackArgs& args, Library library) {
  for (const std::string& plugin : args.plugins) unwrap(library.load_plugin(plugin));
  Stack stack(std::move(library));
  for (const std::string& look : args.looks) unwrap(stack.add_look(look));
  for (const std::string& spec : args.specs) unwrap(stack.add_spec(spec));
  return stack;
}

std::string count(std::size_t number, std::string_view thing) {
  return fmt::format("{} {}{}", number, thing, number == 1 ? "" : "s");
}

void report(const Diagnostic& error) {
  std::fputs(fmt::format("{}{}\n", error.file.empty() ? "lacquer: " : "", to_string(error)).c_str(), stderr);
}

}  // namespace lacquer::cli
