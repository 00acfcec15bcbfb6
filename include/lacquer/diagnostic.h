#pragma once

#include <expected>
#include <string>

namespace lacquer {

/// What kind of thing went wrong. Messages may change between releases; codes do not.
enum class Code {
  io,              ///< A file cannot be read or written.
  syntax,          ///< Text does not follow its grammar, or a file is damaged.
  type,            ///< A shader breaks a rule of its language.
  unknown_name,    ///< An identifier, key or keyword that means nothing there.
  import,          ///< A module is missing, or imports form a cycle.
  contract,        ///< A valid shader with the wrong bindings, entry point or annotations.
  unknown_effect,  ///< No effect has that name.
  unknown_param,   ///< The effect has no such parameter.
  bad_value,       ///< A value of the wrong type, or an argument that makes no sense.
  limit,           ///< Input past a limit in docs/limits.md.
  unsupported,     ///< Valid, but not something that Lacquer or this device can do.
  device,          ///< The GPU or its driver failed.
};

struct Diagnostic {
  Code code = Code::bad_value;
  std::string message;
  std::string hint;     ///< What to try. May be empty.
  std::string file;     ///< Empty if no file is at fault.
  int line = 0;         ///< From 1; 0 if the whole file is meant.
  int column = 0;       ///< From 1, in code points.
  std::string excerpt;  ///< The line at fault, and under it a line that marks the place.
};

/// `file:line:column: error: message`, followed by the excerpt and the hint. Ends without a line break.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// Bad input comes back as a value: the library neither throws nor exits on it.
template <class T = void>
using Result = std::expected<T, Diagnostic>;

}  // namespace lacquer
