#pragma once

#include <lacquer/inspector.h>

#include "editor/toml/toml_text.h"
#include "editor/workbench.h"

namespace lacquer::editor {

/// What a panel edits a TOML file through. Changes wait for the end of the frame, so all of it sees one text.
class Form {
 public:
  struct Edit {
    std::string label;  ///< For Undo.
    std::function<void(TomlText&)> apply;
  };

  /// A key, and what it comes to now.
  struct Field {
    Param param;
    std::optional<Value> value;  ///< By default what is written, or else the parameter's default.
  };

  explicit Form(Workbench& workbench) : bench(workbench) {}

  /// A row for each key of `table`. Going back to a default removes the key. Landmarks are `name.KEY`.
  void fields(const std::string& name, const TomlPath& table, const std::vector<Field>& fields);
  void fields(const std::string& name, const TomlPath& table, std::span<const Param> params);
  /// The same, where a key that is not written has an inherited value.
  void overrides(const std::string& name, const TomlPath& table, std::span<const Param> params,
                 std::span<const Value> inherited);
  /// A row for a key that holds any text.
  void text(const std::string& name, const TomlPath& table, const std::string& key);

  void edit(std::string label, std::function<void(TomlText&)> apply);
  void set(const TomlPath& path, const Literal& value, std::string label);
  void remove(const TomlPath& path, std::string label);
  /// Asks for a file that `shows` accepts, and gives its path as the text should have it.
  void browse(std::string title, std::function<bool(const std::filesystem::path&)> shows,
              std::function<void(Literal path)> done);

  Workbench& bench;
  TomlText toml = *TomlText::parse("");  ///< The last text that was good.
  std::filesystem::path folder;          ///< That paths in it start from.
  std::vector<Edit> pending;

 private:
  void rows(const std::string& name, const TomlPath& table, std::span<const Param> params,
            std::span<const Value> values, bool inherits);
};

/// For fields that no schema describes.
Param number_param(std::string name, double usual, double min, double max, std::string description = {});
Param vector_param(std::string name, Value usual, std::string description = {}, double step = 0.02);
Param choice_param(std::string name, std::vector<std::string> options, std::string description = {});
Param flag_param(std::string name, bool usual, std::string description = {});
Param color_param(std::string name, Value usual = {1.0, 1.0, 1.0}, std::string description = {});
Value value_of(std::span<const float> numbers);

}  // namespace lacquer::editor
