#pragma once

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

/// All that stand-alone text for a module has to declare. Each list has what is used before its users.
struct Inventory {
  std::vector<const ir::Struct*> structs;
  /// Further copies of those, and which each is the same as.
  std::vector<std::pair<const ir::Struct*, const ir::Struct*>> twins;
  std::vector<const ir::Variable*> globals;
  std::vector<const ir::Function*> functions;
  std::vector<const ir::Expr*> named_constants;  ///< Every use of one.
};

Inventory take_inventory(const ir::Module& module);

}  // namespace lacquer::wgsl
