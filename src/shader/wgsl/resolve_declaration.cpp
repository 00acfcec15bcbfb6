#include <algorithm>
#include <bit>

#include "base/text.h"
#include "shader/ir/checked.h"
#include "shader/ir/number.h"
#include "shader/wgsl/address_space.h"
#include "shader/wgsl/behavior.h"
#include "shader/wgsl/entry_point.h"
#include "shader/wgsl/expression_writer.h"
#include "shader/wgsl/resolver.h"
#include "shader/wgsl/words.h"

namespace lacquer::wgsl {
namespace {

namespace checked = ir::checked;
using ir::AddressSpace;
using ir::ExprRef;
using Kind = ir::Type::Kind;
using syntax::Attribute;

struct AttributeForm {
  std::string_view name;
  std::size_t least_args = 0;
  std::size_t most_args = least_args;
};

constexpr auto attribute_forms = std::to_array<AttributeForm>({{"align", 1},
                                                               {"binding", 1},
                                                               {"blend_src", 1},
                                                               {"builtin", 1},
                                                               {"compute"},
                                                               {"diagnostic"},
                                                               {"fragment"},
                                                               {"group", 1},
                                                               {"id", 1},
                                                               {"interpolate", 1, 2},
                                                               {"invariant"},
                                                               {"location", 1},
                                                               {"must_use"},
                                                               {"size", 1},
                                                               {"vertex"},
                                                               {"workgroup_size", 1, 3}});

const Attribute* find(const syntax::Attributes& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

}  // namespace

Resolver::Resolver(ShaderState& shader, const File& file, const syntax::Declaration& declaration,
                   std::vector<const Symbol*> uses)
    : shader_(shader),
      file_(file),
      declaration_(declaration),
      head_(declaration.head),
      origin_{file.source},
      uses_(std::move(uses)),
      locals_(declaration.local_count) {}

Symbol Resolver::resolve() {
  if (head_.keyword == "fn") return function();
  if (head_.keyword == "var") return global();
  if (head_.keyword == "override") return override_constant();
  allow(head_.attributes, {}, fmt::format("'{}'", head_.keyword));
  if (head_.keyword == "struct") return structure();
  if (head_.keyword == "alias") return type(*head_.type);
  if (head_.keyword == "const") return named_constant(head_);
  assertion(*head_.value);
  return {};
}

void Resolver::refuse(std::string_view span, std::string message, std::string hint) const {
  fail(Code::type, at(span), std::move(message), std::move(hint));
}

void Resolver::require(bool syntax::Unit::* enabled, std::string_view extension, std::string_view span) const {
  if (file_.unit.*enabled || shader_.root.*enabled) return;
  refuse(span, fmt::format("{} is not enabled", extension), fmt::format("start the file with 'enable {};'", extension));
}

void Resolver::allow(const syntax::Attributes& attributes, std::initializer_list<std::string_view> names,
                     std::string_view on) {
  for (const Attribute& attribute : attributes) {
    const std::string_view name = attribute.name;
    const auto form = std::ranges::find(attribute_forms, name, &AttributeForm::name);
    if (form == attribute_forms.end()) {
      fail(Code::unknown_name, at(attribute.span), fmt::format("there is no attribute @{}", name),
           suggest(name, std::vector<std::string>(names.begin(), names.end())));
    }
    if (!std::ranges::contains(names, name)) refuse(attribute.span, fmt::format("@{} does not apply to {}", name, on));
    if (name != "diagnostic" && find(attributes, name) != &attribute)
      refuse(attribute.span, fmt::format("@{} is given twice", name));
    if (attribute.args.size() < form->least_args || attribute.args.size() > form->most_args)
      refuse(attribute.span, fmt::format("@{} does not take {} arguments", name, attribute.args.size()));
  }
}

std::optional<std::uint32_t> Resolver::number(const syntax::Attributes& attributes, std::string_view name,
                                              std::int64_t least, std::int64_t most) {
  const Attribute* attribute = find(attributes, name);
  if (!attribute) return std::nullopt;
  const ExprRef arg = constant(attribute->args[0]);
  const bool is_integer = arg->type.is(Kind::scalar) && ir::is_integral(arg->type.scalar);
  const std::int64_t given = is_integer ? ir::number_as_integer(arg->constant().scalars[0]) : -1;
  if (given < least || given > most)
    refuse(attribute->args[0].span, fmt::format("here @{} takes an integer from {} to {}", name, least, most));
  return static_cast<std::uint32_t>(given);
}

ir::Interface Resolver::interface(const syntax::Attributes& attributes, const ir::Type& type) {
  ir::Interface result{.location = number(attributes, "location"),
                       .blend_source = number(attributes, "blend_src", 0, 1),
                       .invariant = find(attributes, "invariant") != nullptr};
  if (const Attribute* builtin = find(attributes, "builtin")) {
    result.builtin = builtin_value_names()[choose(builtin->args[0], "a built-in value", builtin_value_names())];
    if (result.builtin == "clip_distances")
      require(&syntax::Unit::enables_clip_distances, result.builtin, builtin->span);
  }
  if (const Attribute* interpolate = find(attributes, "interpolate")) {
    const std::vector<syntax::Expr>& args = interpolate->args;
    choose(args[0], "a kind of interpolation", {"perspective", "linear", "flat"});
    result.interpolation = args[0].text;
    if (args.size() > 1) {
      if (result.interpolation == "flat") choose(args[1], "a way to sample a flat value", {"first", "either"});
      if (result.interpolation != "flat")
        choose(args[1], "a way to sample a smooth value", {"center", "centroid", "sample"});
      result.sampling = args[1].text;
    }
  }
  if (result.blend_source)
    require(&syntax::Unit::enables_dual_source_blending, "dual_source_blending", find(attributes, "blend_src")->span);
  if (!attributes.empty()) check_interface(result, type, at(attributes[0].span));
  // The standard wants this said, and naga does not.
  if (result.location && result.interpolation.empty() && ir::is_integral(type.scalar)) result.interpolation = "flat";
  return result;
}

ir::Member Resolver::member(const syntax::Binding& binding, bool is_last) {
  const syntax::Attributes& attributes = binding.attributes;
  allow(attributes, {"align", "size", "location", "builtin", "interpolate", "invariant", "blend_src"}, "a member");
  ir::Member result{std::string(binding.name), type(*binding.type), at(binding.span)};
  const ir::Traits traits = ir::traits_of(result.type);
  if (traits.runtime_sized ? !is_last || !result.type.is(Kind::array) : traits.scalars == 0) {
    refuse(binding.type->span, fmt::format("this member cannot be {}", to_string(result.type)),
           traits.runtime_sized ? "an array with no count must be the last member of the outermost struct" : "");
  }
  result.align = number(attributes, "align", ir::align_of(result.type));
  if (result.align && !std::has_single_bit(*result.align))
    refuse(find(attributes, "align")->span, "@align takes a power of two");
  result.size = number(attributes, "size", ir::size_of(result.type));
  if (result.size && traits.runtime_sized) refuse(find(attributes, "size")->span, "an array with no count has no size");
  result.interface = interface(attributes, result.type);
  return result;
}

ir::Type Resolver::structure() {
  std::vector<ir::Member> members;
  std::unordered_set<std::string_view> names;
  for (const syntax::Binding& part : declaration_.parts) {
    if (!names.insert(part.name).second) refuse(part.span, fmt::format("'{}' is already a member", part.name));
    members.push_back(member(part, &part == &declaration_.parts.back()));
  }
  ir::Type result = ir::struct_type(ir::make_struct(std::string(head_.name), std::move(members), at(head_.span)));
  checked::limit_depth(result, at(head_.span));
  return result;
}

ExprRef Resolver::initial_value(const syntax::Binding& binding, ir::Type& declared) {
  if (binding.type) declared = type(*binding.type);
  if (!binding.value) return nullptr;
  ExprRef result = binding.keyword == "const" ? constant(*binding.value) : value(*binding.value);
  if (binding.type) return checked::convert(std::move(result), declared);
  if (binding.keyword != "const") result = checked::concretize(std::move(result));
  declared = result->type;
  return result;
}

ExprRef Resolver::named_constant(const syntax::Binding& binding) {
  ir::Type declared;
  auto result = std::make_shared<ir::Expr>(*initial_value(binding, declared));
  std::get<ir::Constant>(result->payload).name = binding.name;
  return result;
}

void Resolver::assertion(const syntax::Expr& condition) {
  const ExprRef holds = checked::convert(constant(condition), ir::scalar_type(ir::Scalar::boolean));
  if (!std::get<bool>(holds->constant().scalars[0])) refuse(condition.span, "this assertion is false");
}

ir::VariableRef Resolver::override_constant() {
  allow(head_.attributes, {"id"}, "an override");
  ir::Variable result{.kind = ir::Variable::Kind::override, .name = std::string(head_.name), .where = at(head_.span)};
  result.initializer = initial_value(head_, result.type);
  if (result.initializer) expect_fixed(result.initializer);
  if (!result.type.is(Kind::scalar))
    refuse(head_.span, fmt::format("an override must be a scalar, not {}", to_string(result.type)));
  result.override_id = number(head_.attributes, "id", 0, UINT16_MAX);
  if (result.override_id && !shader_.override_ids.insert(*result.override_id).second)
    refuse(head_.attributes[0].span, "another override has this id");
  return std::make_shared<const ir::Variable>(std::move(result));
}

ir::VariableRef Resolver::global() {
  ir::Variable result{.kind = ir::Variable::Kind::global,
                      .name = std::string(head_.name),
                      .where = at(head_.span),
                      .space = AddressSpace::handle,
                      .access = ir::Access::read};
  const std::vector<syntax::Expr>& args = head_.templates;
  if (args.size() > 2) refuse(args[2].span, "expected var<address space, access mode>");
  if (!args.empty()) std::tie(result.space, result.access) = memory(args[0], args.size() > 1 ? &args[1] : nullptr);
  if (result.space == AddressSpace::function) refuse(args[0].span, "outside functions, write var<private>");

  result.initializer = initial_value(head_, result.type);
  check_contents(result.type, result.space, result.access, result.where);
  if (result.space == AddressSpace::uniform) check_uniform_layout(result.type, result.where, shader_.uniform_layouts);
  if (result.initializer) {
    if (result.space != AddressSpace::private_)
      refuse(head_.value->span, "only a var<private> can be given a value here");
    if (!can_spell(result.type))
      fail(Code::unsupported, result.where, "wgpu cannot keep the result of frexp or modf outside a function");
    expect_fixed(result.initializer);
  }

  allow(head_.attributes, {"group", "binding"}, "a variable");
  if (result.space >= AddressSpace::uniform) {
    if (head_.attributes.size() < 2) refuse(head_.span, fmt::format("'{}' needs @group and @binding", head_.name));
    result.binding = {*number(head_.attributes, "group"), *number(head_.attributes, "binding")};
  } else {
    allow(head_.attributes, {}, fmt::format("a {} variable", to_string(result.space)));
  }
  return std::make_shared<const ir::Variable>(std::move(result));
}

ir::VariableRef Resolver::parameter(const syntax::Binding& binding) {
  ir::Variable result{ir::Variable::Kind::parameter, std::string(binding.name), type(*binding.type), at(binding.span)};
  if (result.type.kind < Kind::pointer && !ir::traits_of(result.type).constructible)
    refuse(binding.type->span, fmt::format("a parameter cannot be {}", to_string(result.type)));
  checked::limit_value(result.type, result.where);
  if (result.type.is(Kind::pointer) && result.type.space > AddressSpace::private_) {
    fail(Code::unsupported, at(binding.type->span),
         fmt::format("wgpu cannot pass a pointer to {} memory", to_string(result.type.space)),
         "use the variable itself inside the function");
  }
  allow(binding.attributes, {"location", "builtin", "interpolate", "invariant"}, "a parameter");
  if (function_.stage == ir::Stage::none) allow(binding.attributes, {}, "a function that is not an entry point");
  result.interface = interface(binding.attributes, result.type);
  return std::make_shared<const ir::Variable>(std::move(result));
}

void Resolver::stage() {
  for (const auto& [name, stage] :
       {std::pair{"vertex", ir::Stage::vertex}, {"fragment", ir::Stage::fragment}, {"compute", ir::Stage::compute}}) {
    const Attribute* attribute = find(head_.attributes, name);
    if (attribute && std::exchange(function_.stage, stage) != ir::Stage::none)
      refuse(attribute->span, "an entry point has one stage");
  }
  // The writer changes any other name that is reserved, but the pipeline asks for this one.
  if (function_.stage != ir::Stage::none && is_reserved(head_.name))
    refuse(head_.span, fmt::format("'{}' is a reserved word, so it cannot name an entry point", head_.name));

  const Attribute* size = find(head_.attributes, "workgroup_size");
  if ((size != nullptr) != (function_.stage == ir::Stage::compute))
    refuse(head_.span, "@compute and @workgroup_size go together");
  if (!size) return;
  function_.workgroup_size = values(size->args);
  const auto is_unsigned = [](const ExprRef& each) { return each->type.scalar == ir::Scalar::u32; };
  const ir::Scalar scalar =
      std::ranges::any_of(function_.workgroup_size, is_unsigned) ? ir::Scalar::u32 : ir::Scalar::i32;
  for (ExprRef& each : function_.workgroup_size) {
    each = checked::convert(each, ir::scalar_type(scalar));
    expect_fixed(each);
    if (each->op == ir::Op::constant && ir::number_as_integer(each->constant().scalars[0]) < 1)
      fail(Code::type, each->where, "a workgroup's size must be at least 1");
  }
}

ir::FunctionRef Resolver::function() {
  function_ = {.name = std::string(head_.name), .where = at(head_.span)};
  allow(head_.attributes, {"vertex", "fragment", "compute", "workgroup_size", "must_use", "diagnostic"}, "a function");
  stage();
  for (const syntax::Binding& part : declaration_.parts)
    locals_[part.local] = function_.parameters.emplace_back(parameter(part));

  const Attribute* must_use = find(head_.attributes, "must_use");
  if (head_.type) {
    const syntax::Attributes& attributes = declaration_.result_attributes;
    function_.result = type(*head_.type);
    checked::limit_value(function_.result, function_.where);
    if (!ir::traits_of(function_.result).constructible)
      refuse(head_.type->span, fmt::format("a function cannot return {}", to_string(function_.result)));
    allow(attributes, {"location", "builtin", "interpolate", "invariant"}, "a result");
    if (function_.stage == ir::Stage::none) allow(attributes, {}, "a function that is not an entry point");
    function_.result_interface = interface(attributes, function_.result);
  } else if (must_use) {
    refuse(must_use->span, "@must_use needs a function with a result");
  }

  function_.body = block(declaration_.body);
  check_behavior(function_);
  auto result = std::make_shared<const ir::Function>(std::move(function_));
  if (must_use) shader_.must_use.insert(result.get());
  return result;
}

}  // namespace lacquer::wgsl
