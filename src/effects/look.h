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

/// An `[[effect]]` table, of a look or of any other file. It has only what is written.
struct WrittenEntry {
  EffectRef effect;
  std::vector<Setting> settings;  ///< Checked, under the parameters' own names.
  std::optional<float> weight;
  std::optional<bool> enabled;
};
WrittenEntry read_entry(const Field& table, const Library& library);

/// Appends the entries of the table's `[[effect]]` list.
void read_entries(const Field& parent, Stack& stack);

}  // namespace lacquer
