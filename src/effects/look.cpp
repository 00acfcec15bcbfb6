#include "effects/look.h"

#include <lacquer/look_text.h>

#include <algorithm>
#include <filesystem>

#include "base/schema.h"
#include "base/text.h"
#include "effects/library_state.h"

namespace lacquer {
namespace {

/// Room for a full stack.
constexpr std::size_t max_look_bytes = 64 << 10;

/// Looks are shared between systems, so either slash separates folders.
std::string portable(std::string_view written) {
  std::string path(written);
  std::ranges::replace(path, '\\', '/');
  return path;
}

}  // namespace

SourceRef look_source(const Library& library, const std::string& path) {
  return library.state().cached(Library::State::Kind::look, path,
                                [&](FileVersions& files) { return files.read_source(path, max_look_bytes); });
}

WrittenEntry read_entry(const Field& table, const Library& library) {
  table.allow_only({"use", "weight", "enabled", "params"}, " (an effect's own values go in `params`)");
  const std::optional<Field> use = table.find("use");
  if (!use || !use->is_string())
    fail(Code::syntax, use.value_or(table).where(), "an entry needs use = \"NAME\" or use = \"FILE\"");
  const std::filesystem::path folder = std::filesystem::path(table.where().source->name).parent_path();
  WrittenEntry entry{unwrap(library.find(portable(trim(use->string())), folder.string()), use->where())};

  if (const auto params = table.find("params")) {
    const Effect& effect = *entry.effect;
    for (const Field& given : params->members()) {
      const Param& param = effect.params[find_param(effect.params, given.key(), effect.name, given.where_key())];
      Value value = given.setting();
      if (!unwrap(coerce(param, value), given.where()).text.empty())
        value.text = (folder / portable(value.text)).string();
      entry.settings.push_back({param.name, std::move(value)});
    }
  }
  if (const auto weight = table.find("weight")) entry.weight = unwrap(to_weight(weight->setting()), weight->where());
  if (const auto enabled = table.find("enabled")) {
    const Param flag{.name = "enabled", .type = ParamType::boolean};
    entry.enabled = unwrap(coerce(flag, enabled->setting()), enabled->where()) == Value(1);
  }
  return entry;
}

void read_entries(const Field& parent, Stack& stack) {
  for (const Field& table : parent.entries("effect")) {
    const WrittenEntry written = read_entry(table, stack.library());
    Entry& entry = *unwrap(stack.add(written.effect, written.settings), table.where());
    entry.weight = written.weight.value_or(1);
    entry.enabled = written.enabled.value_or(true);
  }
}

Field parse_look(const SourceRef& source) {
  Field root = parse_toml(source);
  check_version(root, "looks", 1);
  root.allow_only({"effect", "version", "name", "description"});
  return root;
}

void read_look(const SourceRef& source, Stack& stack) { read_entries(parse_look(source), stack); }

Result<Stack> look_from_text(const std::string& path, std::string text, const Library& library) {
  return capture([&] {
    Stack stack(library);
    read_look(make_source(path, std::move(text), /*on_disk=*/true, max_look_bytes), stack);
    return stack;
  });
}

}  // namespace lacquer
