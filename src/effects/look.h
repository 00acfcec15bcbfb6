#pragma once

#include <lacquer/stack.h>

#include "base/field.h"

namespace lacquer {

/// A look's text as the library last read it.
SourceRef look_source(const Library& library, const std::string& path);

/// The table that has the look's `[[effect]]` list.
Field parse_look(const SourceRef& source);

/// Appends the look's entries. Some may be there even if it fails.
void read_look(const SourceRef& source, Stack& stack);

/// A `params` table, checked, under the parameters' own names. Paths are taken from the folder of its file.
std::vector<Setting> read_settings(const Field& table, std::span<const Param> params, std::string_view owner);

/// An `[[effect]]` table, of a look or of any other file. It has only what is written.
struct WrittenEntry {
  EffectRef effect;
  std::vector<Setting> settings;
  std::optional<float> weight;
  std::optional<bool> enabled;
};
WrittenEntry read_entry(const Field& table, const Library& library);

/// Appends the entries of the table's `[[effect]]` list.
void read_entries(const Field& parent, Stack& stack);

/// Appends those of a scene's `look = "FILE"`, and then its own. Gives that file; null if it names none.
SourceRef read_project_look(const Field& root, Stack& stack);

}  // namespace lacquer
