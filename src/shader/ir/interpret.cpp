#include "shader/ir/interpret.h"

#include <cstring>
#include <unordered_map>

#include "base/failure.h"
#include "base/half.h"
#include "shader/ir/build.h"
#include "shader/ir/fold.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {
namespace {

template <class T>
T load(std::span<const std::byte> bytes) {
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

void unpack(const Type& type, std::span<const std::byte> bytes, std::vector<Number>& out) {
  if (type.is(Type::Kind::structure)) {
    for (const Member& each : type.structure->members) unpack(each.type, bytes.subspan(each.offset), out);
  } else if (type.is(Type::Kind::array)) {
    for (std::size_t i = 0; i < type.count; ++i) unpack(*type.element, bytes.subspan(i * stride_of(type)), out);
  } else if (type.is(Type::Kind::matrix)) {
    const Type column = vector_type(type.scalar, type.rows);
    for (std::size_t i = 0; i < type.columns; ++i) unpack(column, bytes.subspan(i * stride_of(type)), out);
  } else {
    for (std::size_t i = 0; i < type.rows; ++i) {
      const auto at = bytes.subspan(i * size_of(scalar_type(type.scalar)));
      switch (type.scalar) {
        case Scalar::i32: out.emplace_back(std::int64_t{load<std::int32_t>(at)}); break;
        case Scalar::u32: out.emplace_back(std::int64_t{load<std::uint32_t>(at)}); break;
        case Scalar::f16: out.emplace_back(double{from_half(load<std::uint16_t>(at))}); break;
        default: out.emplace_back(double{load<float>(at)});
      }
    }
  }
}

bool is_true(const ExprRef& value) { return std::get<bool>(value->constant().scalars[0]); }

class Interpreter {
 public:
  /// Shaders cannot recurse, so one table serves every call.
  std::unordered_map<VariableRef, ExprRef> values;

  ExprRef call(const Function& function, std::vector<ExprRef> args) {
    for (std::size_t i = 0; i < args.size(); ++i) values[function.parameters[i]] = std::move(args[i]);
    return run(function.body);
  }

 private:
  /// What the block returns; null if it runs to its end.
  ExprRef run(const Block& block) {
    for (const Stmt& stmt : block) {
      ExprRef result;
      if (const auto* declare = stmt.as<Declare>()) values[declare->variable] = evaluate(declare->value);
      if (const auto* exit = stmt.as<Return>()) result = evaluate(exit->value);
      if (const auto* branch = stmt.as<If>())
        result = run(is_true(evaluate(branch->condition)) ? branch->accept : branch->reject);
      if (result) return result;
    }
    return nullptr;
  }

  ExprRef evaluate(const ExprRef& expr) {
    if (expr->op == Op::constant) return expr;
    if (expr->op == Op::variable) return values.at(expr->variable());
    if (expr->op == Op::logical_and || expr->op == Op::logical_or) {
      const ExprRef first = evaluate(expr->args[0]);
      return is_true(first) == (expr->op == Op::logical_or) ? first : evaluate(expr->args[1]);
    }
    Expr ready = *expr;
    for (ExprRef& arg : ready.args) arg = evaluate(arg);
    if (expr->op == Op::call) return call(*expr->callee(), std::move(ready.args));
    ExprRef value = fold(make_expr(std::move(ready)));
    if (value->op != Op::constant) fail(Code::unsupported, expr->where, "this cannot be worked out on the CPU");
    return value;
  }
};

}  // namespace

void check_interpretable(const FunctionRef& function, const VariableRef& uniform) {
  const auto refuse = [&](const Location& where, std::string_view rule) {
    fail(Code::contract, where, fmt::format("'{}' runs on the CPU, where it can {}", function->name, rule));
  };
  for (const FunctionRef& each : reach(function).functions) {
    for_each_stmt(each->body, [&](const Stmt& stmt) {
      const auto* declare = stmt.as<Declare>();
      if (declare ? declare->variable->kind != Variable::Kind::let : !stmt.as<If>() && !stmt.as<Return>())
        refuse(stmt.where, "use only 'let', 'if' and 'return'");
    });
    for_each_expr(each->body, [&](const Expr& expr) {
      if (expr.op == Op::variable && expr.variable()->kind >= Variable::Kind::global && expr.variable() != uniform)
        refuse(expr.where, "read only its arguments and the settings");
    });
  }
}

ExprRef interpret(const FunctionRef& function, std::vector<ExprRef> args, const VariableRef& uniform,
                  std::span<const std::byte> bytes) {
  Interpreter interpreter;
  if (uniform) {
    Constant contents;
    unpack(uniform->type, bytes, contents.scalars);
    interpreter.values[uniform] =
        make_expr({.op = Op::constant, .type = uniform->type, .payload = std::move(contents)});
  }
  return interpreter.call(*function, std::move(args));
}

}  // namespace lacquer::ir
