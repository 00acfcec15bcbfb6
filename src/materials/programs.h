#pragma once

#include "materials/draft.h"

namespace lacquer {

/// The programs that are in use. Drafts that come to the same WGSL get the same one.
class Programs {
 public:
  /// Fails if the code uses a binding that a material does not have.
  MaterialRef finish(Draft draft);

 private:
  std::unordered_map<std::string, std::weak_ptr<const MaterialProgram>> by_digest_;
};

/// The first line of a program's stand-alone WGSL, which tells it from any other.
std::string digest_line(const MaterialProgram& program);

/// Its functions that are not null.
std::vector<ir::FunctionRef> functions_of(const MaterialProgram& program);

}  // namespace lacquer
