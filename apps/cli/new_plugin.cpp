#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "commands.h"
#include "effects/load_plugin.h"

namespace lacquer::cli {
namespace fs = std::filesystem;
namespace {

std::string starter_named(std::string_view name) {
  constexpr std::string_view placeholder = "my_effect";
  std::string text = embedded_source("templates/plugin.c")->text;
  for (std::size_t at = 0; (at = text.find(placeholder, at)) != std::string::npos; at += name.size())
    text.replace(at, placeholder.size(), name);
  return text;
}

}  // namespace

void new_plugin(const std::string& name) {
  const fs::path source = name.ends_with(".c") || name.ends_with(".cpp") ? name : name + ".c";
  const std::string effect = source.stem().string();
  if (!is_effect_name(effect) || effect.starts_with('-'))
    fail(Code::bad_value, {}, fmt::format("an effect cannot be called '{}'", effect), "use letters, digits, _ and -");
  std::error_code ignored;
  if (fs::exists(source, ignored)) fail_in(Code::io, source.string(), "the file already exists");
  const fs::path header = source.parent_path() / "lacquer_plugin.h";
  const SourceRef interface = embedded_source("plugin.h");
  if (fs::exists(header, ignored) && read_source(header.string())->text != interface->text)
    fail_in(Code::io, header.string(), "the file is not this release's", "remove it, and it will be written anew");

  write_file(header, interface->text);
  write_file(source, starter_named(effect));
  fmt::println(
      "wrote {0} and {1}; try it with:\n"
      "  cc -shared -fPIC -O2 {0} -o {2} -lm\n"
      "  lacquer apply photo.jpg -o out.png --plugin {2} -e {3}",
      shell_word(source.string()), shell_word(header.string()),
      shell_word(fs::path(source).replace_extension(".so").string()), effect);
}

}  // namespace lacquer::cli
