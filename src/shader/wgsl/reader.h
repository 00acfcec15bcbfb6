#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

struct ReadOptions {
  /// Folders whose files can be imported by their `#define_import_path`, after the importing file's own folder.
  std::vector<std::string> import_folders;
  /// Names for `#ifdef`, with values for `#if`.
  std::map<std::string, std::string> defines;
  /// If set, gains the path of each file that is imported or looked for, even when reading fails.
  std::vector<std::string>* dependencies = nullptr;
  /// If set, is asked for each value that nothing declares, with the first file's comments. May give null.
  std::function<ir::VariableRef(std::string_view name, std::span<const Location> comments)> provide;
};

struct Shader {
  ir::Module module;
  /// The file's comments that open a line, without their delimiters, outside of any `#ifdef` that is off.
  std::vector<Location> comments;
};

/// Reads and checks WGSL, with the files that it imports. Fails at the first error.
Shader read(const SourceRef& source, const ReadOptions& options = {});

}  // namespace lacquer::wgsl
