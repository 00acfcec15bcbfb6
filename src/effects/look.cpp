#include "effects/look.h"

#include <lacquer/look_text.h>

#include <algorithm>
#include <filesystem>

#include "base/paths.h"
#include "base/schema.h"
#include "base/text.h"
#include "effects/text_files.h"

namespace lacquer {
namespace {

/// Room for a full stack.
constexpr std::size_t max_look_bytes = 64 << 10;

std::filesystem::path folder_of(const Field& field) {
  return std::filesystem::path(field.where().source->name).parent_path();
}

}  // namespace

SourceRef look_source(const Library& library, const std::string& path) {
  return cached_text(library, path, max_look_bytes);
}

std::vector<Setting> read_settings(const Field& table, std::span<const Param> params, std::string_view owner) {
  std::vector<Setting> settings;
  for (const Field& given : table.members()) {
    const Param& param = params[find_param(params, given.key(), owner, given.where_key())];
    if (std::ranges::contains(settings, param.name, &Setting::name))
      fail(Code::syntax, given.where_key(), fmt::format("'{}' is given twice, in different letter case", param.name));
    Value value = given.setting();
    if (!unwrap(coerce(param, value), given.where()).text.empty())
      value.text = (folder_of(table) / portable(value.text)).string();
    settings.push_back({param.name, std::move(value)});
  }
  return settings;
}

WrittenEntry read_entry(const Field& table, const Library& library) {
  table.allow_only({"use", "weight", "enabled", "params"}, " (an effect's own values go in `params`)");
  const std::optional<Field> use = table.find("use");
  if (!use || !use->is_string())
    fail(Code::syntax, use.value_or(table).where(), "an entry needs use = \"NAME\" or use = \"FILE\"");

  WrittenEntry entry{unwrap(library.find(portable(trim(use->string())), folder_of(table).string()), use->where())};

  if (const auto params = table.find("params"))
    entry.settings = read_settings(*params, entry.effect->params, entry.effect->name);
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

SourceRef read_project_look(const Field& root, Stack& stack) {
  SourceRef source;
  if (const auto path = root.find("look")) {
    source = unwrap_file(capture([&] { return look_source(stack.library(), file_named(*path)); }), *path);
    read_look(source, stack);
  }
  read_entries(root, stack);
  return source;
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
