#pragma once

#include "glsl/spirv/values.h"

namespace lacquer::spirv {

/// Turns one function's blocks back into statements.
class FunctionReader {
 public:
  FunctionReader(Module& module, const FunctionCode& code);
  ir::Function read();

 private:
  /// What a branch to each of these labels means, in the construct being read.
  struct Exits {
    Id end = 0;
    Id by_break = 0;
    Id by_continue = 0;
  };

  struct Local {
    const Instruction* inst = nullptr;
    ir::VariableRef variable;    ///< Null until it is declared.
    std::uint64_t fresh_in = 0;  ///< The block that declares it, until something uses it.
    bool is_argument = false;    ///< It only carries a value to a call.
  };

  struct Open {
    ir::Block* block;
    std::uint64_t number;
  };

  // control_flow.cpp
  /// The statements from a label up to an exit. If they can run on past their end, `at_end` is called there.
  ir::Block nested(Id label, const Exits& exits, const std::function<void()>& at_end = {});
  /// Emits the jump that going to `label` takes, if any. Gives the label to go on from, or 0.
  Id jump(Id label, const Exits& exits);
  Id read_block(Id label, const Exits& exits);
  Id read_if(const Instruction& branch, Id merge, const Exits& exits);
  Id read_test(const Instruction& branch, const Exits& exits);
  Id read_switch(const Instruction& branch, Id merge, const Exits& exits);
  Id read_loop(Id header, const Instruction& merge, const Exits& exits);
  void adopt_counter(ir::Loop& loop, Id merge);
  void share_declarations(ir::Switch& choice);
  ir::Switch chain_cases(ir::Switch choice);
  ir::ExprRef negate(const ir::ExprRef& condition);

  // function.cpp
  void read_parameters();
  void read_instruction(const Instruction& inst);
  ir::ExprRef take(Id id);
  /// As `take`, but a call that has just been named is put back in its place.
  ir::ExprRef take_last(Id id);
  void declare(Id id, ir::Block& into);
  ir::ExprRef temporary(std::string name, const ir::Type& type, ir::ExprRef value = {});
  void store(Id pointer, Id stored);
  void call(const Instruction& inst);
  void shuffle(const Instruction& inst);

  Module& module_;
  Maker& make_;
  const FunctionCode& code_;
  Values values_;
  ir::Function function_;
  std::unordered_map<Id, std::size_t> labels_;  ///< Positions in the body.
  std::unordered_map<Id, std::size_t> last_use_;
  std::unordered_map<Id, Local> locals_;
  std::unordered_map<const ir::Variable*, Id> ids_;
  std::vector<Open> open_;
  std::uint64_t blocks_made_ = 0;
  std::vector<std::size_t> case_depths_;  ///< The sizes that `open_` has directly in a case.
  Id last_call_ = 0;
  Id entered_loop_ = 0;  ///< A header whose loop is open, so that it is read as a plain block.
  bool reached_end_ = false;
  bool has_chained_cases_ = false;
};

}  // namespace lacquer::spirv
