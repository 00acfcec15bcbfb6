#include "shader/analysis/own_pixel.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "shader/analysis/frequency.h"
#include "shader/analysis/pixel_form.h"
#include "shader/analysis/texture_call.h"
#include "shader/ir/builtin.h"
#include "shader/ir/number.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {
namespace {

using Fact = PixelForm;

/// For each scalar of a value. Empty if nothing is known.
using Facts = std::vector<Fact>;

/// Keep the work linear in the size of the shader.
constexpr std::size_t most_scalars = 32;
constexpr std::size_t most_contexts = 96;
constexpr double most_rounds = 128;

constexpr double anywhere = INFINITY;

Fact combine(Op op, const Fact& a, const Fact& b) {
  return op == Op::add        ? a + b
         : op == Op::subtract ? a - b
         : op == Op::multiply ? a * b
         : op == Op::divide   ? a / b
                              : Fact{};
}

Facts both_axes(Fact (*along)(int)) { return {along(0), along(1)}; }

/// How many pixels from the own one a read is, on the axis where that is more.
double distance_of(const Facts& at, bool is_uv) {
  if (at.size() != 2) return anywhere;
  const auto along = [&](int axis) {
    const Fact offset = is_uv ? (at[axis] - Fact::uv(axis)) * Fact::size(axis) : at[axis] - Fact::pixel(axis);
    return std::abs(offset.as_number().value_or(anywhere));
  };
  return std::max(along(0), along(1));
}

/// Where a member, a lane or a constant element starts in what holds it.
std::optional<std::size_t> first_scalar(const Expr& part) {
  if (part.op == Op::member) return part.args[0]->type.structure->members[part.member()].first_scalar;
  if (part.op == Op::swizzle) return part.swizzle().lanes[0];
  if (part.op != Op::index || part.args[1]->op != Op::constant) return std::nullopt;
  return scalar_count(part.type) * std::get<std::int64_t>(part.args[1]->constant().scalars[0]);
}

/// The assignments that run once and before all that follows them: those at the top level of the entry point, and of
/// functions that have one call, which is such a statement.
void find_certain(const Function& function, std::unordered_map<const Function*, int>& calls,
                  std::unordered_set<const Stmt*>& found) {
  for (const Stmt& stmt : function.body) {
    if (stmt.as<Assign>()) found.insert(&stmt);
    const auto* evaluate = stmt.as<Evaluate>();
    if (evaluate && evaluate->value->op == Op::call && calls[evaluate->value->callee().get()] == 1)
      find_certain(*evaluate->value->callee(), calls, found);
    bool may_return = false;
    for_each_stmt({stmt}, [&](const Stmt& inner) { may_return |= inner.as<Return>() != nullptr; });
    if (may_return && function.stage == Stage::none) return;
  }
}

Facts slice(const Facts& whole, std::size_t first, std::size_t count) {
  return first + count > whole.size() ? Facts{} : Facts(whole.begin() + first, whole.begin() + first + count);
}

Facts of_input(const Type& type, const Interface& interface) {
  Facts facts;
  if (type.is(Type::Kind::structure))
    for (const Member& member : type.structure->members) facts.append_range(of_input(member.type, member.interface));
  if (interface.builtin == "position") facts = both_axes(Fact::centre);
  if (interface.location == 0) facts = both_axes(Fact::uv);
  facts.resize(scalar_count(type));
  return facts;
}

class Analysis {
 public:
  Analysis(const FunctionRef& entry, const VariableSet& aligned) : aligned_(aligned) {
    const std::vector<FunctionRef> functions = reach(entry).functions;
    std::unordered_map<const Function*, int> calls;
    for (const FunctionRef& function : functions) {
      for_each_expr(function->body, [&](const Expr& expr) {
        if (expr.op == Op::address_of) untracked_.insert(root_variable(expr));
        if (expr.op == Op::call) ++calls[expr.callee().get()];
      });
    }
    // A global is followed only if it is set in one place, which is certain to run.
    std::unordered_set<const Stmt*> certain;
    find_certain(*entry, calls, certain);
    VariableSet seen;
    for (const FunctionRef& function : functions) {
      for_each_stmt(function->body, [&](const Stmt& stmt) {
        const Variable* target = stmt.as<Assign>() ? root_variable(*stmt.as<Assign>()->target) : nullptr;
        if (!target || target->kind != Variable::Kind::global) return;
        if (!seen.insert(target).second || !certain.contains(&stmt)) untracked_.insert(target);
      });
    }
  }

  Facts call(const Function& function, std::vector<Facts> args) {
    auto& contexts = results_[&function];
    if (contexts.size() >= most_contexts && !contexts.contains(args)) args.assign(args.size(), {});
    if (const auto found = contexts.find(args); found != contexts.end()) return found->second;

    for (std::size_t i = 0; i < args.size(); ++i) values_[function.parameters[i].get()] = args[i];
    std::optional<Facts> result;
    run(function.body, result);
    return contexts[std::move(args)] = result.value_or(Facts{});
  }

  /// The furthest that each read, or conversion to integers, was from the own pixel, of all the times that it was
  /// reached.
  std::unordered_map<const Expr*, double> distances;

 private:
  void run(const Block& block, std::optional<Facts>& result) {
    for (const Stmt& stmt : block) {
      if (const auto* declare = stmt.as<Declare>()) {
        values_[declare->variable.get()] = declare->value ? evaluate(declare->value) : Facts{};
      } else if (const auto* assign = stmt.as<Assign>()) {
        const Facts before = evaluate(assign->target);
        const Facts value = evaluate(assign->value);
        store(*assign->target, assign->compound ? arithmetic(*assign->compound, assign->target->type,
                                                             assign->target->type, assign->value->type, before, value)
                                                : value);
      } else if (const auto* exit = stmt.as<Return>(); exit && exit->value) {
        const Facts value = evaluate(exit->value);
        result = !result || result == value ? value : Facts{};
      } else {
        run_parts(stmt, result);
      }
    }
  }

  void store(const Expr& target, Facts value) {
    std::optional<std::size_t> first = 0;
    const Expr* whole = &target;
    for (; first && whole->op != Op::variable; whole = whole->args[0].get())
      first = first_scalar(*whole).transform([&](std::size_t within) { return *first + within; });
    Facts& facts = values_[root_variable(target)];
    if (!first || scalar_count(whole->type) > most_scalars) return facts.clear();
    facts.resize(scalar_count(whole->type));
    value.resize(scalar_count(target.type));
    std::ranges::copy(value, facts.begin() + static_cast<std::ptrdiff_t>(*first));
  }

  /// Any part of a branch or loop may or may not have run before any other, so what they change is forgotten.
  void run_parts(const Stmt& stmt, std::optional<Facts>& result) {
    VariableSet changed;
    for_each_part(stmt, [](const ExprRef&) {}, [&](const Block& part) { changed.merge(mutated_in(part)); });
    const auto forget = [&] {
      for (const Variable* variable : changed) values_.erase(variable);
    };
    const Loop* loop = stmt.as<Loop>();
    if (loop) forget();
    const auto on_block = [&](const Block& part) {
      run(part, result);
      forget();
    };
    const double trips = loop && !loop->break_if ? trip_count(*loop).value_or(0) : 0;
    if (trips < 1 || trips > rounds_left_)
      return for_each_part(stmt, [&](const ExprRef& part) { evaluate(part); }, on_block);

    // A short loop is run round by round, with its counter known.
    rounds_left_ -= trips;
    const Variable* counter = loop->start[0].as<Declare>()->variable.get();
    changed.erase(counter);
    run(loop->start, result);
    for (int round = 0; round < trips; ++round) {
      on_block(loop->body);
      run(loop->continuing, result);
    }
  }

  Facts evaluate(const ExprRef& expr) {
    std::vector<Facts> args;
    for (const ExprRef& arg : expr->args) args.push_back(evaluate(arg));
    if (expr->op == Op::call) return call(*expr->callee(), std::move(args));
    if (expr->op == Op::builtin) return builtin(*expr, args);
    const bool is_value = expr->type.kind >= Type::Kind::scalar && expr->type.kind <= Type::Kind::structure;
    // Half floats are too coarse to hold a position.
    if (!is_value || expr->type.scalar == Scalar::f16 || scalar_count(expr->type) > most_scalars) return {};

    const std::size_t count = scalar_count(expr->type);
    Facts facts;
    switch (expr->op) {
      case Op::variable: return untracked_.contains(expr->variable().get()) ? Facts{} : values_[expr->variable().get()];
      case Op::constant:
        for (const Number& number : expr->constant().scalars) facts.push_back(Fact::number(number_as_double(number)));
        return facts;
      case Op::member:
      case Op::index: return first_scalar(*expr) ? slice(args[0], *first_scalar(*expr), count) : Facts{};
      case Op::swizzle:
        for (std::size_t i = 0; i < count && !args[0].empty(); ++i) facts.push_back(args[0][expr->swizzle().lanes[i]]);
        return facts;
      case Op::construct: return construct(*expr, args);
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::divide:
        return arithmetic(expr->op, expr->type, expr->args[0]->type, expr->args[1]->type, args[0], args[1]);
      case Op::negate: return arithmetic(Op::multiply, expr->type, expr->type, expr->type, args[0], {Fact::number(-1)});
      default: return {};
    }
  }

  Facts construct(const Expr& expr, std::vector<Facts>& args) {
    Facts facts;
    for (std::size_t i = 0; i < args.size(); ++i) {
      args[i].resize(scalar_count(expr.args[i]->type));
      facts.append_range(args[i]);
    }
    facts.resize(scalar_count(expr.type), facts.size() == 1 ? facts[0] : Fact::number(0));
    if (expr.type.kind > Type::Kind::matrix || expr.type.scalar == Scalar::f32) return facts;
    const auto converts = [&](const ExprRef& arg) { return arg->type.scalar != expr.type.scalar; };
    if (expr.type.scalar == Scalar::i32 && std::ranges::none_of(expr.args, converts)) return facts;
    for (Fact& fact : facts) fact = expr.type.scalar == Scalar::boolean ? Fact{} : fact.if_not_negative().floor();
    if (args.size() == 1 && expr.args[0]->type == vector_type(Scalar::f32, 2))
      note_distance(expr, distance_of(facts, false));
    return facts;
  }

  static Facts arithmetic(Op op, const Type& result, const Type& left, const Type& right, const Facts& a,
                          const Facts& b) {
    const bool whole_division = op == Op::divide && result.scalar != Scalar::f32;
    if (a.empty() || b.empty() || whole_division || left.is(Type::Kind::matrix) || right.is(Type::Kind::matrix))
      return {};
    Facts facts(result.rows);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      facts[i] = combine(op, a[i % a.size()], b[i % b.size()]);
      if (result.scalar == Scalar::u32) facts[i] = facts[i].if_not_negative();
    }
    return facts;
  }

  Facts builtin(const Expr& expr, std::vector<Facts>& args) {
    const std::string_view name = expr.builtin().name;
    if (name == "floor" || name == "trunc") {
      for (Fact& fact : args[0]) fact = (name == "floor" ? fact : fact.if_not_negative()).floor();
      return args[0];
    }
    const auto texture = as_texture_call(expr);
    if (!texture || !aligned_.contains(texture->texture.get())) return {};
    if (texture->kind == TextureCall::Kind::dimensions) return both_axes(Fact::size);

    const bool loads = texture->kind == TextureCall::Kind::load;
    const bool samples = texture->kind == TextureCall::Kind::sample && !texture->offset;
    const double distance = loads || samples ? distance_of(args[loads ? 1 : 2], samples) : anywhere;
    note_distance(expr, distance);
    return distance == 0 && aligned_.size() == 1 ? Facts{{}, {}, {}, Fact::own_alpha()} : Facts{};
  }

  void note_distance(const Expr& expr, double distance) { distances[&expr] = std::max(distances[&expr], distance); }

  const VariableSet& aligned_;
  double rounds_left_ = most_rounds;
  VariableSet untracked_;
  std::unordered_map<const Variable*, Facts> values_;
  std::unordered_map<const Function*, std::map<std::vector<Facts>, Facts>> results_;
};

}  // namespace

OwnPixel find_own_pixel_reads(const FunctionRef& entry, const VariableSet& aligned) {
  std::vector<Facts> inputs;
  for (const VariableRef& input : entry->parameters) inputs.push_back(of_input(input->type, input->interface));
  Analysis analysis(entry, aligned);
  const Facts result = analysis.call(*entry, std::move(inputs));

  OwnPixel own{.keeps_alpha = result.size() == 4 && result[3] == Fact::own_alpha()};
  for (const auto& [read, distance] : analysis.distances) {
    const bool converts = read->op == Op::construct;
    if (distance == 0) (converts ? own.conversions : own.reads).insert(read);
    if (distance < anywhere && !converts) own.nearby[read] = distance;
  }
  return own;
}

}  // namespace lacquer::ir
