#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "shader/ir/checked.h"
#include "shader/ir/number.h"
#include "shader/limits.h"
#include "shader/wgsl/address_space.h"
#include "shader/wgsl/resolver.h"
#include "shader/wgsl/words.h"

namespace lacquer::wgsl {

using ir::Access;
using ir::AddressSpace;
using ir::Scalar;
using Kind = ir::Type::Kind;

std::size_t Resolver::choose(const syntax::Expr& word, std::string_view what,
                             std::span<const std::string_view> choices) const {
  const auto found = std::ranges::find(choices, word.text);
  if (found != choices.end() && word.kind == syntax::Expr::Kind::name) return found - choices.begin();
  fail(Code::unknown_name, at(word.span), fmt::format("'{:.40}' is not {}", word.span, what),
       suggest(word.text, std::vector<std::string>(choices.begin(), choices.end())));
}

std::pair<AddressSpace, Access> Resolver::memory(const syntax::Expr& space, const syntax::Expr* access) {
  const auto chosen = static_cast<AddressSpace>(
      choose(space, "an address space", {"function", "private", "workgroup", "uniform", "storage"}));
  if (!access) return {chosen, chosen >= AddressSpace::uniform ? Access::read : Access::read_write};
  if (chosen != AddressSpace::storage) refuse(access->span, "only the storage address space takes an access mode");
  return {chosen,
          choose(*access, "a buffer's access mode", {"read", "read_write"}) == 0 ? Access::read : Access::read_write};
}

ir::Type Resolver::type(const syntax::Expr& expr) {
  if (expr.local < 0 && expr.use < 0) refuse(expr.span, "expected a type");
  const Symbol* symbol = lookup(expr);
  if (const auto* declared = std::get_if<ir::Type>(symbol)) return *declared;
  const PredeclaredType* predeclared = symbol ? nullptr : find_predeclared_type(expr.text);
  if (!predeclared) refuse_name(expr, "a type");
  if (predeclared->type.scalar == Scalar::f16) require(&syntax::Unit::enables_f16, "f16", expr.span);
  if (predeclared->is_template) return instantiate(predeclared->type, expr);
  if (!expr.templates.empty()) refuse(expr.text_span, fmt::format("'{}' is not a template", expr.text));
  return predeclared->type;
}

ir::Type Resolver::instantiate(ir::Type shape, const syntax::Expr& expr) {
  const std::vector<syntax::Expr>& args = expr.templates;
  const auto expect_form = [&](std::size_t least, std::size_t most, std::string_view form) {
    const bool has_call =
        std::ranges::contains(args | std::views::take(least), syntax::Expr::Kind::call, &syntax::Expr::kind);
    if (args.size() < least || args.size() > most || has_call)
      refuse(expr.span, fmt::format("expected {}<{}>", expr.text, form));
  };
  if (shape.is(Kind::array)) {
    expect_form(1, 2, "type, count");
    return array(expr);
  }
  if (shape.is(Kind::pointer)) {
    expect_form(2, 3, "address space, type");
    const auto [space, access] = memory(args[0], args.size() > 2 ? &args[2] : nullptr);
    const ir::Type target = type(args[1]);
    check_contents(target, space, access, at(args[1].span));
    return ir::pointer_type(target, space, access);
  }
  if (shape.texture.kind == ir::TextureType::Kind::storage) {
    expect_form(2, 2, "format, access");
    const std::string_view format = texel_formats()[choose(args[0], "a texel format", texel_formats())];
    shape.texture.format = format;
    shape.scalar = format.ends_with("uint") ? Scalar::u32 : format.ends_with("sint") ? Scalar::i32 : Scalar::f32;
    shape.access = static_cast<Access>(choose(args[1], "an access mode", {"read", "write", "read_write"}));
    return shape;
  }

  expect_form(1, 1, "type");
  const ir::Type part = type(args[0]);
  const Scalar scalar = shape.scalar = part.scalar;
  const bool fits = shape.is(Kind::vector) ||
                    (shape.is(Kind::matrix) ? ir::is_floating(scalar) : ir::is_integral(scalar)) ||
                    (shape.is(Kind::texture) && scalar == Scalar::f32);
  if (!part.is(Kind::scalar) || !fits)
    refuse(args[0].span, fmt::format("{} cannot be made of {}", expr.text, to_string(part)));
  return shape;
}

ir::Type Resolver::array(const syntax::Expr& expr) {
  const ir::Type element = type(expr.templates[0]);
  if (expr.templates.size() == 1) return ir::checked::array_of(element, 0, at(expr.span));
  const ir::ExprRef count = value(expr.templates[1]);
  if (!count->type.is(Kind::scalar) || !ir::is_integral(count->type.scalar))
    refuse(expr.templates[1].span, "an array's count must be an integer");
  if (count->op == ir::Op::constant) {
    const std::int64_t number = ir::number_as_integer(count->constant().scalars[0]);
    if (number < 1) refuse(expr.templates[1].span, "an array's count must be at least 1");
    return ir::checked::array_of(element, number, at(expr.span));
  }
  expect_fixed(count);
  // It is written out again for each variable of this type.
  if (count->where.length > limits::name_bytes)
    fail(Code::limit, count->where, "this count is too long", "give it a name with 'override'");
  ir::Type result = ir::checked::array_of(element, 0, at(expr.span));
  result.override_count = count;
  return result;
}

}  // namespace lacquer::wgsl
