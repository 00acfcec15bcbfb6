#include "shader/analysis/own_pixel.h"

#include <map>

#include "shader/analysis/texture_call.h"
#include "shader/ir/builtin.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {
namespace {

/// What is known of one scalar.
struct Fact {
  enum Kind : std::uint8_t {
    unknown,
    zero,
    half,
    one,
    pixel,   ///< The pixel's column or row.
    centre,  ///< pixel + 0.5
    uv,      ///< centre / size
    size,
    texel,  ///< 1 / size
  };

  Kind kind = unknown;
  std::uint8_t axis = 0;  ///< For `pixel` and after.

  auto operator<=>(const Fact&) const = default;
};
using enum Fact::Kind;

/// For each scalar of a value. Empty if nothing is known.
using Facts = std::vector<Fact>;

/// Keep the work linear in the size of the shader.
constexpr std::size_t most_scalars = 32;
constexpr std::size_t most_contexts = 32;

struct Rule {
  Op op;
  Fact::Kind left, right, result;
};

constexpr Rule rules[] = {
    {Op::add, pixel, half, centre},    {Op::subtract, centre, half, pixel}, {Op::multiply, uv, size, centre},
    {Op::multiply, centre, texel, uv}, {Op::divide, centre, size, uv},      {Op::divide, uv, texel, centre},
    {Op::divide, one, size, texel},    {Op::multiply, zero, texel, zero},   {Op::divide, zero, size, zero},
};

Fact combine(Op op, Fact a, Fact b) {
  if (op == Op::add || op == Op::multiply) {  // Put the operands in the order that the rules have them.
    const auto goes_last = [](Fact fact) { return fact.kind >= size ? 2 : fact.kind < pixel ? 1 : 0; };
    if (goes_last(a) > goes_last(b) || (op == Op::multiply && a.kind == one)) std::swap(a, b);
  }
  if (b.kind == (op == Op::add || op == Op::subtract ? zero : one)) return a;
  if (a.kind >= pixel && b.kind >= pixel && a.axis != b.axis) return {};
  for (const Rule& rule : rules)
    if (rule.op == op && rule.left == a.kind && rule.right == b.kind)
      return {rule.result, rule.result == zero ? std::uint8_t{0} : std::max(a.axis, b.axis)};
  return {};
}

Fact round_down(Fact fact) {
  if (fact.kind == centre) return {pixel, fact.axis};
  return fact.kind == pixel || fact.kind == size || fact.kind == zero || fact.kind == one ? fact : Fact{};
}

Facts both_axes(Fact::Kind kind) { return {{kind, 0}, {kind, 1}}; }

Facts slice(const Facts& whole, std::size_t first, std::size_t count) {
  return first + count > whole.size() ? Facts{} : Facts(whole.begin() + first, whole.begin() + first + count);
}

Facts of_input(const Type& type, const Interface& interface) {
  Facts facts;
  if (type.is(Type::Kind::structure))
    for (const Member& member : type.structure->members) facts.append_range(of_input(member.type, member.interface));
  if (interface.builtin == "position") facts = both_axes(centre);
  if (interface.location == 0) facts = both_axes(uv);
  facts.resize(scalar_count(type));
  return facts;
}

class Analysis {
 public:
  Analysis(const FunctionRef& entry, const VariableSet& aligned) : aligned_(aligned) {
    // A global is followed only if the entry point's own body sets it, in one place and unconditionally.
    VariableSet seen;
    for (const FunctionRef& function : reach(entry).functions) {
      for_each_expr(function->body, [&](const Expr& expr) {
        if (expr.op == Op::address_of) untracked_.insert(root_variable(expr));
      });
      for_each_stmt(function->body, [&](const Stmt& stmt) {
        const Variable* target = stmt.as<Assign>() ? root_variable(*stmt.as<Assign>()->target) : nullptr;
        if (!target || target->kind != Variable::Kind::global) return;
        const bool at_top = &stmt >= entry->body.data() && &stmt < entry->body.data() + entry->body.size();
        if (!seen.insert(target).second || !at_top) untracked_.insert(target);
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

  /// Whether each read was of the own pixel every time that it was reached.
  std::unordered_map<const Expr*, bool> reads;

 private:
  void run(const Block& block, std::optional<Facts>& result) {
    for (const Stmt& stmt : block) {
      if (const auto* declare = stmt.as<Declare>()) {
        values_[declare->variable.get()] = declare->value ? evaluate(declare->value) : Facts{};
      } else if (const auto* assign = stmt.as<Assign>()) {
        evaluate(assign->target);
        const Facts value = evaluate(assign->value);
        const bool whole = assign->target->op == Op::variable && !assign->compound;
        values_[root_variable(*assign->target)] = whole ? value : Facts{};
      } else if (const auto* exit = stmt.as<Return>(); exit && exit->value) {
        const Facts value = evaluate(exit->value);
        result = !result || result == value ? value : Facts{};
      } else {
        run_parts(stmt, result);
      }
    }
  }

  /// Any part of a branch or loop may or may not have run before any other, so what they change is forgotten.
  void run_parts(const Stmt& stmt, std::optional<Facts>& result) {
    VariableSet changed;
    for_each_part(stmt, [](const ExprRef&) {}, [&](const Block& part) { changed.merge(mutated_in(part)); });
    const auto forget = [&] {
      for (const Variable* variable : changed) values_.erase(variable);
    };
    if (stmt.as<Loop>()) forget();
    const auto on_block = [&](const Block& part) {
      run(part, result);
      forget();
    };
    for_each_part(stmt, [&](const ExprRef& part) { evaluate(part); }, on_block);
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
        for (const Number& number : expr->constant().scalars) {
          const double value = std::visit([](auto held) { return static_cast<double>(held); }, number);
          facts.push_back({value == 0 ? zero : value == 0.5 ? half : value == 1 ? one : unknown});
        }
        return facts;
      case Op::member: {
        std::size_t first = 0;
        for (std::uint32_t i = 0; i < expr->member(); ++i)
          first += scalar_count(expr->args[0]->type.structure->members[i].type);
        return slice(args[0], first, count);
      }
      case Op::swizzle:
        for (std::size_t i = 0; i < count && !args[0].empty(); ++i) facts.push_back(args[0][expr->swizzle().lanes[i]]);
        return facts;
      case Op::index:
        if (expr->args[1]->op != Op::constant) return {};
        return slice(args[0], count * std::get<std::int64_t>(expr->args[1]->constant().scalars[0]), count);
      case Op::construct: return construct(*expr, args);
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::divide: return arithmetic(*expr, args[0], args[1]);
      default: return {};
    }
  }

  static Facts construct(const Expr& expr, std::vector<Facts>& args) {
    Facts facts;
    for (std::size_t i = 0; i < args.size(); ++i) {
      args[i].resize(scalar_count(expr.args[i]->type));
      facts.append_range(args[i]);
    }
    facts.resize(scalar_count(expr.type), facts.size() == 1 ? facts[0] : Fact{zero});
    if (expr.type.kind > Type::Kind::matrix || expr.type.scalar == Scalar::f32) return facts;
    for (Fact& fact : facts) fact = expr.type.scalar == Scalar::boolean ? Fact{} : round_down(fact);
    return facts;
  }

  static Facts arithmetic(const Expr& expr, const Facts& a, const Facts& b) {
    const bool whole_division = expr.op == Op::divide && expr.type.scalar != Scalar::f32;
    const bool of_matrix = expr.args[0]->type.is(Type::Kind::matrix) || expr.args[1]->type.is(Type::Kind::matrix);
    if (a.empty() || b.empty() || whole_division || of_matrix) return {};
    Facts facts(expr.type.rows);
    for (std::size_t i = 0; i < facts.size(); ++i) facts[i] = combine(expr.op, a[i % a.size()], b[i % b.size()]);
    return facts;
  }

  Facts builtin(const Expr& expr, std::vector<Facts>& args) {
    const std::string_view name = expr.builtin().name;
    if (name == "floor" || name == "trunc") {
      for (Fact& fact : args[0]) fact = round_down(fact);
      return args[0];
    }
    const auto texture = as_texture_call(expr);
    if (!texture || !aligned_.contains(texture->texture.get())) return {};
    if (texture->kind == TextureCall::Kind::dimensions) return both_axes(size);

    const bool loads = texture->kind == TextureCall::Kind::load;
    const bool samples = texture->kind == TextureCall::Kind::sample && !texture->offset;
    const bool own = (loads && args[1] == both_axes(pixel)) || (samples && args[2] == both_axes(uv));
    reads.try_emplace(&expr, true).first->second &= own;
    return {};
  }

  const VariableSet& aligned_;
  VariableSet untracked_;
  std::unordered_map<const Variable*, Facts> values_;
  std::unordered_map<const Function*, std::map<std::vector<Facts>, Facts>> results_;
};

}  // namespace

std::unordered_set<const Expr*> find_own_pixel_reads(const FunctionRef& entry, const VariableSet& aligned) {
  std::vector<Facts> inputs;
  for (const VariableRef& input : entry->parameters) inputs.push_back(of_input(input->type, input->interface));
  Analysis analysis(entry, aligned);
  analysis.call(*entry, std::move(inputs));

  std::unordered_set<const Expr*> own;
  for (const auto& [read, always] : analysis.reads)
    if (always) own.insert(read);
  return own;
}

}  // namespace lacquer::ir
