#pragma once

#include <lacquer/material.h>

#include <filesystem>

namespace lacquer::editor::nodes {

/// What the graphs of one folder can be made of.
struct Catalogue {
  /// A broken node file leaves the built-in types.
  static Catalogue read(const MaterialLibrary& materials, const std::filesystem::path& folder);

  /// Null for one that it does not have.
  const NodeType* type(const std::string& name) const;

  std::map<std::string, NodeTypeRef> types;
  std::map<std::string, std::filesystem::path> functions;  ///< Their files, by their names.
  std::optional<Diagnostic> error;
};

/// Null if there is none.
const Pin* pin_named(const std::vector<Pin>& pins, std::string_view name);

/// "Screen UV" for `screen_uv`.
std::string in_words(std::string_view name);
/// The parts of a type's name: "math", and "One minus".
std::string_view category_of(std::string_view type);
std::string title_of(std::string_view type);

/// A node that can be added.
struct Offer {
  NodeTypeRef type;
  std::string title;
  std::string function;  ///< Of a call.
};

/// Those that have all the words of `query` and that `file` has room for, from the best match.
std::vector<Offer> search(const Catalogue& catalogue, const MaterialFile& file, std::string_view query);

/// False for a second output, and for the ends of a function outside one.
bool has_room_for(const MaterialFile& file, std::string_view type);

}  // namespace lacquer::editor::nodes
