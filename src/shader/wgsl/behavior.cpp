#include "shader/wgsl/behavior.h"

#include "base/failure.h"
#include "shader/ir/checked.h"

namespace lacquer::wgsl {
namespace {

/// The ways that a statement can end, as a set of bits.
using Behavior = unsigned;
constexpr Behavior goes_on = 1;
constexpr Behavior goes_on_discarded = 2;
constexpr Behavior breaks = 4;
constexpr Behavior continues = 8;
constexpr Behavior returns = 16;
constexpr Behavior reaches_end = goes_on | goes_on_discarded;

Behavior behavior_of(const ir::Block& block);

Behavior catch_breaks(Behavior inner) { return inner & breaks ? (inner & ~breaks) | goes_on : inner; }

Behavior behavior_of(const ir::Loop& loop, const Location& where) {
  Behavior inner = behavior_of(loop.body) | (loop.condition ? breaks : 0);
  behavior_of(loop.continuing);
  if (loop.break_if && inner & (reaches_end | continues)) inner |= breaks;
  inner &= breaks | returns;
  if (inner == 0) fail(Code::type, where, "this loop never ends", "it needs a 'break' or a 'return'");
  return catch_breaks(inner);
}

Behavior behavior_of(const ir::Stmt& stmt) {
  if (const auto* branch = stmt.as<ir::If>()) return behavior_of(branch->accept) | behavior_of(branch->reject);
  if (const auto* loop = stmt.as<ir::Loop>()) return behavior_of(*loop, stmt.where);
  if (const auto* scope = stmt.as<ir::Scope>()) return behavior_of(scope->body);
  if (const auto* choice = stmt.as<ir::Switch>()) {
    Behavior all = 0;
    for (const ir::Case& each : choice->cases) all |= behavior_of(each.body);
    return catch_breaks(all);
  }
  if (stmt.as<ir::Return>()) return returns;
  if (stmt.as<ir::Break>()) return breaks;
  if (stmt.as<ir::Continue>()) return continues;
  return stmt.as<ir::Discard>() ? goes_on_discarded : goes_on;
}

Behavior behavior_of(const ir::Block& block) {
  Behavior so_far = goes_on;
  for (const ir::Stmt& stmt : block) {
    Behavior next = behavior_of(stmt);
    if (!(so_far & reaches_end)) continue;
    if (so_far & goes_on_discarded && next & goes_on)
      next = (so_far & goes_on ? next : next & ~goes_on) | goes_on_discarded;
    so_far = (so_far & ~reaches_end) | next;
  }
  return so_far;
}

}  // namespace

void check_behavior(ir::Function& function) {
  const Behavior behavior = behavior_of(function.body);
  if (function.result.is(ir::Type::Kind::none)) return;
  if (behavior & goes_on) {
    fail(Code::type, function.where,
         fmt::format("'{}' can reach its end without returning {}", function.name, to_string(function.result)));
  }
  if (behavior & goes_on_discarded)
    function.body.emplace_back(ir::Return{ir::checked::construct(function.result, {}, function.where)}, function.where);
}

}  // namespace lacquer::wgsl
