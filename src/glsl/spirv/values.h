#pragma once

#include "glsl/spirv/module.h"

namespace lacquer::spirv {

/// The results of a function's instructions. Each is held as an expression until its user takes it, and becomes a
/// `let` only if it has several users, or if a statement that could change it comes first.
class Values {
 public:
  Values(Module& module, const FunctionCode& code);

  void define(Id id, ir::ExprRef value);
  /// A variable or a part of one: memory, and not yet what is in it.
  void define_place(Id id, ir::ExprRef place);
  void define_handle(Id id, ir::ExprRef texture, ir::ExprRef sampler);

  /// Counts as one of its uses.
  ir::ExprRef take(Id id);
  /// Null unless it is a texture that comes with one.
  ir::ExprRef sampler_of(Id id);
  int uses_left(Id id) { return uses_[id]; }
  void drop_use(Id id) { --uses_[id]; }

  /// The value in a form that costs nothing to repeat.
  ir::ExprRef repeatable(const ir::ExprRef& value);
  ir::ExprRef bind(const ir::ExprRef& value, const std::string& name = "t");
  /// Evaluates now what is waiting and reads `variable`; if that is null, what reads anything that changes.
  void settle(const ir::Variable* variable = nullptr);
  /// Evaluates all that is waiting, so that it does not move into a branch or a loop.
  void settle_all();

  void emit(decltype(ir::Stmt::node) node) { block->push_back({std::move(node), module_.make.where}); }

  ir::Block* block = nullptr;  ///< Where statements go.

 private:
  struct Value {
    ir::ExprRef expr;
    ir::ExprRef sampler;
    bool is_place = false;
  };

  void settle_if(const std::function<bool(const ir::ExprRef&)>& must);
  /// The place with each of its indices put through `change`.
  static ir::ExprRef map_indices(const ir::ExprRef& place,
                                 const std::function<ir::ExprRef(const ir::ExprRef&)>& change);

  Module& module_;
  std::unordered_map<Id, int> uses_;
  std::unordered_map<Id, Value> values_;
  std::vector<Id> waiting_;
};

}  // namespace lacquer::spirv
