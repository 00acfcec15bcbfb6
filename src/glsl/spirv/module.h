#pragma once

#include <unordered_set>

#include "glsl/spirv/binary.h"
#include "glsl/spirv/maker.h"
#include "glsl/spirv/reader.h"
#include "shader/analysis/mutation.h"

namespace lacquer::spirv {

/// What the functions of a module share. Each declaration is translated when it is first wanted, so that an error
/// about it is placed at a use.
class Module {
 public:
  Module(Binary parsed, std::function<Location(std::uint32_t)> locator);

  /// Of a pointer, the type that it points at. Of a `sampler2D`, the texture.
  ir::Type type(Id id);
  bool has_sampler(Id type) const;
  ir::ExprRef constant(Id id);
  const Global& global(Id id);
  ir::FunctionRef function(Id id);

  const Binary binary;
  const std::function<Location(std::uint32_t)> locate;
  Maker make;
  ir::SideEffects side_effects;
  std::unordered_map<Id, int> writes;  ///< How many instructions may change each variable.
  ir::VariableSet changing;            ///< The variables whose value depends on when they are read.

 private:
  ir::Type make_type(const Instruction& inst);
  ir::Type make_struct(const Instruction& inst);
  ir::ExprRef make_constant(const Instruction& inst);

  std::unordered_map<Id, ir::Type> types_;
  std::unordered_map<Id, ir::ExprRef> constants_;
  std::unordered_map<Id, Global> globals_;
  std::unordered_map<Id, ir::FunctionRef> functions_;
};

/// Its callees are already translated.
ir::Function read_function(Module& module, const FunctionCode& code);

}  // namespace lacquer::spirv
