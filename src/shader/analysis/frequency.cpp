#include "shader/analysis/frequency.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "shader/analysis/mutation.h"
#include "shader/ir/builtin.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {
namespace {

/// For a loop whose end is not known. Typical of sample counts that are parameters.
constexpr double guessed_trips = 16;

std::optional<double> scalar_value(const ExprRef& expr) {
  if (expr->op != Op::constant || !expr->type.is(Type::Kind::scalar)) return std::nullopt;
  return std::visit([](auto number) { return static_cast<double>(number); }, expr->constant().scalars[0]);
}

bool names(const ExprRef& expr, const VariableRef& variable) {
  return expr->op == Op::variable && expr->variable() == variable;
}

/// What `i += c`, `i -= c`, `i = i + c` or `i = i - c` adds to `counter`.
std::optional<double> step_of(const Assign& assign, const VariableRef& counter) {
  if (!names(assign.target, counter)) return std::nullopt;
  const Expr& value = *assign.value;
  const Op op = assign.compound.value_or(value.op);
  if ((op != Op::add && op != Op::subtract) || (!assign.compound && !names(value.args[0], counter)))
    return std::nullopt;
  return scalar_value(assign.compound ? assign.value : value.args[1]).transform([&](double amount) {
    return op == Op::add ? amount : -amount;
  });
}

class Counter {
 public:
  explicit Counter(const std::function<void(const Expr&, const Frequency&)>& visit) : visit_(visit) {}

  void count(const Block& block, const Frequency& outer) {
    for (const Stmt& stmt : block) {
      Frequency inner = outer;
      const Loop* loop = stmt.as<Loop>();
      if (loop) {
        const auto trips = trip_count(*loop);
        inner.runs *= std::max(1.0, trips.value_or(guessed_trips));
        inner.bounded &= trips.has_value();
      }
      const auto on_block = [&](const Block& part) { count(part, loop && &part == &loop->start ? outer : inner); };
      for_each_part(stmt, [&](const ExprRef& part) { count(part, inner); }, on_block);
    }
  }

  std::unordered_map<FunctionRef, Frequency> calls;

 private:
  void count(const ExprRef& root, const Frequency& frequency) {
    for_each_expr(root, [&](const Expr& expr) {
      if (expr.op == Op::call) calls[expr.callee()] += frequency;
      visit_(expr, frequency);
    });
  }

  const std::function<void(const Expr&, const Frequency&)>& visit_;
};

}  // namespace

std::optional<double> trip_count(const Loop& loop) {
  const Declare* start = loop.start.size() == 1 ? loop.start[0].as<Declare>() : nullptr;
  const Assign* advance = loop.continuing.size() == 1 ? loop.continuing[0].as<Assign>() : nullptr;
  if (!start || !advance || !loop.condition) return std::nullopt;

  const Expr& test = *loop.condition;
  if (test.op < Op::less || !names(test.args[0], start->variable)) return std::nullopt;
  const auto first = start->value ? scalar_value(start->value) : 0.0;
  const auto last = scalar_value(test.args[1]);
  const auto step = step_of(*advance, start->variable);
  if (!first || !last || !step || mutated_in(loop.body).contains(start->variable.get())) return std::nullopt;

  const bool rising = test.op == Op::less || test.op == Op::less_equal;
  if (rising ? *step <= 0 : *step >= 0) return std::nullopt;
  const double steps = (*last - *first) / *step;
  return std::max(0.0, test.op == Op::less || test.op == Op::greater ? std::ceil(steps) : std::floor(steps) + 1);
}

Frequency& Frequency::operator+=(const Frequency& other) {
  runs += other.runs;
  bounded &= other.bounded;
  copies += other.copies;
  return *this;
}

void for_each_expr_counted(const FunctionRef& root, const std::function<void(const Expr&, const Frequency&)>& visit) {
  Counter counter(visit);
  counter.calls[root] = {.runs = 1, .copies = 1};
  for (const FunctionRef& function : reach(root).functions | std::views::reverse)
    counter.count(function->body, Frequency(counter.calls[function]));
}

Work estimate_work(const FunctionRef& root) {
  Work work;
  for_each_expr_counted(root, [&](const Expr& expr, const Frequency& frequency) {
    work.code_size += frequency.copies;
    if (expr.op != Op::builtin && expr.op < Op::negate) return;  // Moving values about is free.

    std::size_t width = 1;
    for (const ExprRef& arg : expr.args) width = std::max<std::size_t>(width, arg->type.rows * arg->type.columns);
    const auto family = expr.op == Op::builtin ? expr.builtin().family : Builtin::Family::arithmetic;
    (family == Builtin::Family::transcendental ? work.transcendental : work.arithmetic) += frequency.runs * width;
  });
  return work;
}

}  // namespace lacquer::ir
