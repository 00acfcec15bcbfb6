#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "glsl/spirv/function.h"
#include "shader/ir/build.h"
#include "shader/ir/number.h"
#include "shader/ir/walk.h"
#include "shader/limits.h"

namespace lacquer::spirv {
namespace {

using enum spv::Op;
using ir::Block;
using ir::ExprRef;
using ir::Op;

/// WGSL counts a block and its owner as a level each, and a loop or a switch may gain a block.
constexpr std::size_t deepest_block = limits::statement_depth / 2 - 4;

/// The condition of `if condition { break; }`, or null.
ExprRef break_condition(const ir::Stmt& stmt) {
  const auto* branch = stmt.as<ir::If>();
  const bool breaks =
      branch && branch->reject.empty() && branch->accept.size() == 1 && branch->accept[0].as<ir::Break>();
  return breaks ? branch->condition : nullptr;
}

ir::VariableSet mentioned_in(const Block& block) {
  ir::VariableSet found;
  ir::for_each_expr(block, [&](const ir::Expr& expr) {
    if (expr.op == Op::variable) found.insert(expr.variable().get());
  });
  return found;
}

}  // namespace

ExprRef FunctionReader::negate(const ExprRef& condition) {
  return condition->op == Op::logical_not ? condition->args[0] : make_.op(Op::logical_not, {condition});
}

Block FunctionReader::nested(Id label, const Exits& exits, const std::function<void()>& at_end) {
  if (open_.size() > deepest_block)
    fail(Code::limit, make_.where,
         fmt::format("statements nest more than {} deep, counting each 'else if'", deepest_block));
  Block block;
  open_.push_back({values_.block = &block, ++blocks_made_});
  reached_end_ = false;
  if (label != entered_loop_) label = jump(label, exits);
  while (label != 0) label = read_block(label, exits);
  if (std::exchange(reached_end_, false) && at_end) at_end();
  open_.pop_back();
  values_.block = open_.back().block;
  return block;
}

Id FunctionReader::jump(Id label, const Exits& exits) {
  if (label == exits.end)
    reached_end_ = true;
  else if (label == exits.by_break)
    values_.emit(ir::Break{});
  else if (label == exits.by_continue)
    values_.emit(ir::Continue{});
  else
    return label;
  return 0;
}

Id FunctionReader::read_block(Id label, const Exits& exits) {
  const auto code = std::span(code_.body).subspan(labels_.at(label) + 1);
  const auto is_last = [](const Instruction& inst) { return inst.op == OpLoopMerge || inst.op == OpLabel; };
  const auto last = std::ranges::find_if(code, is_last);
  if (std::exchange(entered_loop_, 0) != label && last != code.end() && last->op == OpLoopMerge)
    return read_loop(label, *last, exits);

  Id merge = 0;
  for (const Instruction& inst : code) {
    if (inst.line != 0) make_.where = module_.locate(inst.line);
    switch (inst.op) {
      case OpLoopMerge: break;
      case OpSelectionMerge: merge = inst.operands[0]; break;
      case OpBranch: return jump(inst.operands[0], exits);
      case OpBranchConditional: return merge != 0 ? read_if(inst, merge, exits) : read_test(inst, exits);
      case OpSwitch: return read_switch(inst, merge, exits);
      case OpReturnValue: values_.emit(ir::Return{take_last(inst.operands[0])}); return 0;
      case OpKill: values_.emit(ir::Discard{}); [[fallthrough]];  // In WGSL the code would run on.
      case OpReturn:
        values_.emit(ir::Return{function_.result == ir::Type{} ? nullptr : make_.construct(function_.result, {})});
        return 0;
      case OpUnreachable: return 0;
      default: read_instruction(inst);
    }
  }
  return 0;
}

Id FunctionReader::read_if(const Instruction& branch, Id merge, const Exits& exits) {
  const Location where = make_.where;
  const Exits inner{merge, exits.by_break, exits.by_continue};
  const Instruction& phi = code_.body.at(labels_.at(merge) + 1);
  if (phi.op != OpPhi) {
    ir::If made{take_last(branch.operands[0])};
    values_.settle_all();
    made.accept = nested(branch.operands[1], inner);
    made.reject = nested(branch.operands[2], inner);
    values_.block->push_back({std::move(made), where});
    return jump(merge, exits);
  }

  const bool is_and = phi.extra == std::to_underlying(OpLogicalAnd);
  const ExprRef left = take(branch.operands[0]);
  values_.settle_all();
  ExprRef right;
  Block steps = nested(branch.operands[1], inner, [&] { right = take(phi.operands[0]); });
  make_.where = where;
  if (steps.empty()) {
    values_.define(phi.result, make_.op(is_and ? Op::logical_and : Op::logical_or, {left, right}));
  } else {
    const ExprRef holds = temporary("holds", left->type, left);
    steps.push_back({ir::Assign{holds, right}, where});
    values_.emit(ir::If{is_and ? holds : negate(holds), std::move(steps)});
    values_.define(phi.result, holds);
  }
  return jump(merge, exits);
}

/// The test of a loop, whose second label leaves it.
Id FunctionReader::read_test(const Instruction& branch, const Exits& exits) {
  if (branch.operands[2] != exits.by_break) fail(Code::unsupported, make_.where, "this loop cannot be translated");
  values_.emit(ir::If{negate(take(branch.operands[0])), {{ir::Break{}, make_.where}}});
  return jump(branch.operands[1], exits);
}

Id FunctionReader::read_loop(Id header, const Instruction& merge, const Exits& exits) {
  const Location where = module_.locate(merge.line);
  const Id end = merge.operands[0];
  const Id next_round = merge.operands[1];
  values_.settle_all();
  ir::Loop loop;
  entered_loop_ = header;
  loop.body = nested(header, {next_round, end, next_round});
  loop.continuing = nested(next_round, {header, end});
  if (const ExprRef done = loop.body.empty() ? nullptr : break_condition(loop.body.front())) {
    loop.condition = negate(done);
    loop.body.erase(loop.body.begin());
  }
  if (!loop.continuing.empty()) loop.break_if = break_condition(loop.continuing.back());
  if (loop.break_if) loop.continuing.pop_back();
  adopt_counter(loop, end);
  values_.block->push_back({std::move(loop), where});
  return jump(end, exits);
}

/// Moves the declaration of what a `for` counts with into the loop, if nothing else can see it.
void FunctionReader::adopt_counter(ir::Loop& loop, Id merge) {
  const auto* step = loop.continuing.empty() ? nullptr : loop.continuing.front().as<ir::Assign>();
  if (!step || step->target->op != Op::variable) return;
  const ir::VariableRef& counter = step->target->variable();
  if (!ids_.contains(counter.get()) || last_use_[ids_[counter.get()]] > labels_.at(merge)) return;

  Block& before = *values_.block;
  constexpr std::size_t most_declarators = 16;
  for (auto stmt = before.rbegin(); stmt != before.rend() && std::cmp_less(stmt - before.rbegin(), most_declarators);
       ++stmt) {
    const auto* declare = stmt->as<ir::Declare>();
    if (!declare || mentioned_in({*stmt}).contains(counter.get())) return;
    if (declare->variable != counter) continue;
    if (stmt != before.rbegin() && declare->value && declare->value->op != Op::constant) return;
    loop.start.push_back(std::move(*stmt));
    before.erase(stmt.base() - 1);
    return;
  }
}

Id FunctionReader::read_switch(const Instruction& branch, Id merge, const Exits& exits) {
  const Location where = make_.where;
  if (branch.operands.size() / 2 > limits::case_values)
    fail(Code::limit, where, fmt::format("a switch can have {} cases", limits::case_values));
  ir::Switch made{take(branch.operands[0])};
  values_.settle_all();

  std::map<std::size_t, ir::Case> in_order;  // By position, which is the order in which they fall through.
  in_order[labels_.at(branch.operands[1])].is_default = true;
  for (std::size_t i = 2; i < branch.operands.size(); i += 2)
    in_order[labels_.at(branch.operands[i + 1])].values.push_back(
        ir::wrap_to(made.selector->type.scalar, branch.operands[i]));
  bool falls_through = false;
  case_depths_.push_back(open_.size() + 1);
  for (auto each = in_order.begin(); each != in_order.end(); ++each) {
    const Id next = std::next(each) == in_order.end() ? 0 : code_.body[std::next(each)->first].result;
    each->second.body = nested(code_.body[each->first].result, {next == merge ? 0 : next, merge, exits.by_continue},
                               [&] { falls_through = true; });
    made.cases.push_back(std::move(each->second));
  }
  case_depths_.pop_back();
  make_.where = where;
  share_declarations(made);

  if (falls_through) made = chain_cases(std::move(made));
  for (ir::Case& each : made.cases)
    if (!each.body.empty() && each.body.back().as<ir::Break>()) each.body.pop_back();
  values_.emit(std::move(made));
  return jump(merge, exits);
}

/// In GLSL the cases are one scope, so what a later case uses is declared before them all.
void FunctionReader::share_declarations(ir::Switch& choice) {
  ir::VariableSet used_later;
  for (ir::Case& each : choice.cases | std::views::reverse) {
    for (ir::Stmt& stmt : each.body) {
      const auto* declare = stmt.as<ir::Declare>();
      if (!declare || !used_later.contains(declare->variable.get())) continue;
      const auto [variable, value] = *declare;
      values_.emit(ir::Declare{variable});
      stmt.node = ir::Assign{make_.use(variable), value ? value : make_.construct(variable->type, {})};
    }
    used_later.merge(mentioned_in(each.body));
  }
}

/// WGSL does not fall through. One switch picks the first case to run; a second gives `break` something to leave.
ir::Switch FunctionReader::chain_cases(ir::Switch choice) {
  has_chained_cases_ = true;
  const ExprRef first = temporary("first_case", ir::scalar_type(ir::Scalar::i32));
  Block chain;
  for (const auto& [i, each] : std::views::enumerate(choice.cases)) {
    const ExprRef number = make_.number(ir::Scalar::i32, std::int64_t{i});
    chain.push_back({ir::If{make_.op(Op::less_equal, {first, number}), std::move(each.body)}, make_.where});
    each.body = {{ir::Assign{first, number}, make_.where}};
  }
  values_.emit(std::move(choice));
  return {first, {{.is_default = true, .body = std::move(chain)}}};
}

}  // namespace lacquer::spirv
