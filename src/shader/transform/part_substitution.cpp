#include "shader/transform/part_substitution.h"

#include "base/failure.h"
#include "shader/ir/checked.h"
#include "shader/ir/number.h"

namespace lacquer::ir {

ExprRef PartSubstitution::expr(const ExprRef& original) {
  ExprRef result = Substitution::expr(original);
  if (result == original) return result;
  if (result->op == Op::address_of && !checked::memory_of(*result->args[0]))
    fail(Code::unsupported, original->where, "this has no address, since Lacquer provides it", "pass its value");

  const bool picks = result->op == Op::member || (result->op == Op::index && result->args[1]->op == Op::constant);
  if (original->op != Op::variable) {
    const ExprRef whole = picks ? result->args[0] : nullptr;
    if (!put_in_.contains(whole) || whole->op != Op::construct || whole->type.kind < Type::Kind::matrix) return result;
    result = whole->args.at(result->op == Op::member ? result->member()
                                                     : number_as_integer(result->args[1]->constant().scalars[0]));
  }
  put_in_.insert(result);
  return result;
}

}  // namespace lacquer::ir
