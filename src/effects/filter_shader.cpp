#include "effects/filter_shader.h"

#include <lacquer/morph.h>

#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "base/schema.h"
#include "base/text.h"
#include "effects/passes.h"
#include "shader/ir/build.h"
#include "shader/ir/interpret.h"
#include "shader/ir/walk.h"
#include "shader/reflect.h"
#include "shader/transform/part_substitution.h"

namespace lacquer {
namespace {

using ir::ExprRef;
using ir::Scalar;
using ir::Type;
using ir::VariableRef;

constexpr std::string_view prelude_name = "lacquer:lib/filter.wgsl";
constexpr ir::BindingPoint capture_binding{0, 3};
constexpr std::uint32_t packed_vectors = 8;
constexpr std::uint32_t morph_vectors = 6;

Type floats(int count) { return vector_type(Scalar::f32, count); }
Type packed_type() { return array_type(floats(4), packed_vectors); }

bool is_in_prelude(const Location& where) { return where.source && where.source->name == prelude_name; }

/// How many of the first members are those of the prelude's `FilterUniforms`, which a shader may declare for itself.
std::size_t prelude_members(const Type& type) {
  if (!type.structure) return 0;
  const std::vector<ir::Member>& members = type.structure->members;
  const auto last = std::ranges::find(members, "params", &ir::Member::name);
  const bool matches = last != members.end() && last->type == packed_type() &&
                       std::ranges::contains(members.begin(), last, "texel_size", &ir::Member::name);
  return matches ? last - members.begin() + 1 : 0;
}

struct ParamLine {
  Location name;
  ParamType type;
  Annotation rest;
};

std::vector<ParamLine> param_lines(std::span<const Location> comments) {
  std::vector<ParamLine> lines;
  for (Annotation& line : Annotation::find_all(comments)) {
    if (!line.is("param") || line.peek().length == 0) continue;
    const Location name = line.word("a name");
    const std::string_view word = line.peek().text();
    if (const auto type = equal_ignoring_case(word, "gradient") ? ParamType::gradient : param_type_named(word))
      lines.emplace_back(name, *type, line);
  }
  return lines;
}

/// A gradient is too long for one vector. Its members are hidden, and one parameter is laid over them.
std::string member_name(const ParamLine& line) {
  return fmt::format("{}{}", line.type == ParamType::gradient ? "_" : "", line.name.text());
}

Type member_type(ParamType type) {
  if (type == ParamType::gradient) return packed_type();
  return type == ParamType::integer || type == ParamType::boolean ? scalar_type(Scalar::i32)
                                                                  : floats(components_of(type));
}

ir::FunctionRef outset_function(const Location& name, const ir::Module& module) {
  const ir::FunctionRef function = module.function(name.text());
  if (!function || !function->parameters.empty() || function->result != floats(1))
    fail(Code::contract, name, "'outset' needs pixels, or the name of a `fn() -> f32`");
  ir::check_interpretable(function, find_settings(module));
  return function;
}

/// From a `@filter` or `@morph` line. Gives the value of `outset`, if that is not a number.
std::optional<Location> read_filter_line(Annotation& line, Declarations& declared) {
  FilterTraits& traits = *declared.filter;
  std::optional<Location> function;
  while (const auto option = line.option()) {
    if (option->is("outset") && !traits.is_morph) {
      const Result<Value> pixels = coerce({.type = ParamType::length}, std::string(option->value.text()));
      if (pixels) traits.outset = pixels->numbers[0];
      function = pixels ? std::nullopt : std::optional(option->value);
    } else if (option->is("time")) {
      traits.time = option->flag();
    } else if (!read_encoding(*option, declared.effect.encoding)) {
      const std::vector<std::string> keys{"time", "space", "alpha", "outset"};
      option->refuse(std::span(keys).first(keys.size() - traits.is_morph));
    }
  }
  declared.effect.description = read_description(line);
  return function;
}

/// What a shader with no line to say so is, by what it uses of the prelude.
std::optional<FilterTraits> traits_by_use(const ir::Module& module) {
  const ir::Reach used = ir::reach(module.functions);
  const auto is_prelude = [](const VariableRef& each) {
    return is_in_prelude(each->where) || prelude_members(each->type) > 0;
  };
  const auto is_for_morphs = [](const ir::FunctionRef& each) { return each->name.starts_with("morph_"); };
  if (!std::ranges::any_of(used.globals, is_prelude)) return std::nullopt;
  return FilterTraits{.is_morph = std::ranges::any_of(used.functions, is_for_morphs)};
}

/// Whether any code but `morph_progress` reads that member of the uniforms.
bool reads_uniform(const ir::Module& module, std::string_view name) {
  bool found = false;
  for (const ir::FunctionRef& function : ir::reach(module.functions).functions) {
    if (function->name == "morph_progress") continue;
    ir::for_each_expr(function->body, [&](const ir::Expr& expr) {
      found |= expr.op == ir::Op::member && expr.member() < prelude_members(expr.args[0]->type) &&
               expr.args[0]->type.structure->members[expr.member()].name == name;
    });
  }
  return found;
}

/// Puts one settings uniform in the place of the prelude's.
class Adapter {
 public:
  Adapter(ir::Module& module, std::span<const Location> comments, bool is_morph)
      : module_(module), own_(find_settings(module)), lines_(param_lines(comments)), is_morph_(is_morph) {}

  void run() {
    if (own_ && !own_->type.structure) fail(Code::contract, own_->where, "a filter's settings must be a struct");
    const std::size_t from_prelude = own_ ? prelude_members(own_->type) : 0;
    if (own_) members_.append_range(std::views::drop(own_->type.structure->members, from_prelude));
    for (const ParamLine& line : lines_) add_param(line);
    if (reads_params_ && lines_.empty())
      add("params", array_type(floats(4), is_morph_ ? morph_vectors : packed_vectors));
    if (is_morph_) add(morph_progress, floats(1));
    add(filter_time, floats(1));
    add(filter_inset, floats(2));
    const Location where = own_ ? own_->where : Location{};
    settings_ = ir::make_variable({.kind = ir::Variable::Kind::global,
                                   .name = "settings",
                                   .type = struct_type(make_struct("Settings", members_, where)),
                                   .where = where,
                                   .space = ir::AddressSpace::uniform,
                                   .access = ir::Access::read,
                                   .binding = settings_binding});

    ir::PartSubstitution substitution;
    if (own_) {
      std::vector<ExprRef> values;
      for (const ir::Member& member : own_->type.structure->members)
        values.push_back(values.size() < from_prelude ? uniform(member) : setting(member.name));
      substitution.replace(own_, construct(own_->type, std::move(values)));
    }
    for (const VariableRef& loose : ir::reach(module_.functions).globals)
      if (loose->space == ir::AddressSpace::uniform && !loose->binding)
        substitution.replace(loose, construct(loose->type, {setting(loose->name)}));
    substitute(module_, substitution);
    std::erase(module_.globals, own_);
    module_.globals.push_back(settings_);
  }

 private:
  void add(std::string_view name, Type type) {
    if (!std::ranges::contains(members_, name, &ir::Member::name))
      members_.emplace_back(std::string(name), std::move(type));
  }

  void add_param(const ParamLine& line) {
    const std::string_view name = line.name.text();
    if (name.starts_with('_') || (is_morph_ && (name == morph_progress || name == morph_target)))
      fail(Code::contract, line.name, fmt::format("the name '{}' is reserved", name));
    add(member_name(line), member_type(line.type));
  }

  ExprRef setting(std::string_view name) const {
    const auto found = std::ranges::find(members_, name, &ir::Member::name);
    return member(use(settings_), static_cast<std::uint32_t>(found - members_.begin()));
  }

  /// Sizes come from the texture, so that the analysis can follow a position through them.
  ExprRef resolution() {
    if (!input_) {
      const ir::BindingPoint binding = is_morph_ ? capture_binding : source_binding;
      const std::vector<VariableRef> bound = ir::bindings_of(module_);
      const auto found = std::ranges::find(bound, binding, &ir::Variable::binding);
      input_ = found != bound.end() ? *found
                                    : ir::make_variable({.kind = ir::Variable::Kind::global,
                                                         .name = "input",
                                                         .type = {.kind = Type::Kind::texture},
                                                         .space = ir::AddressSpace::handle,
                                                         .binding = binding});
    }
    return construct(floats(2), {call("textureDimensions", vector_type(Scalar::u32, 2), {use(input_)})});
  }

  ExprRef uniform(const ir::Member& wanted) {
    const std::string& name = wanted.name;
    ExprRef value = construct(wanted.type);
    if (name == "time") value = setting(filter_time);
    if (name == "content_inset") value = setting(filter_inset);
    if (name == "resolution" || name == "from_image_size") value = resolution();
    if (name == "texel_size") value = operate(ir::Op::divide, floats(2), {ir::constant(floats(2), 1.0), resolution()});
    if (name == "params") value = packed();
    if (value->type != wanted.type)
      fail(Code::contract, wanted.where, fmt::format("'{}' must be {}", name, to_string(value->type)));
    return value;
  }

  /// Appends each scalar of the value, as a float.
  static void spread(const ExprRef& value, std::vector<ExprRef>& out) {
    const Type& type = value->type;
    if (type.is(Type::Kind::scalar)) return out.push_back(type == floats(1) ? value : construct(floats(1), {value}));
    for (std::int64_t i = 0; i < (type.element ? type.count : type.rows); ++i) {
      const Type part = type.element ? *type.element : scalar_type(type.scalar);
      spread(operate(ir::Op::index, part, {value, ir::constant(scalar_type(Scalar::i32), i)}), out);
    }
  }

  ExprRef packed() const {
    const ExprRef zero = ir::constant(floats(1), 0.0);
    std::vector<ExprRef> scalars;
    if (reads_params_ && lines_.empty()) spread(setting("params"), scalars);
    if (reads_params_ && !lines_.empty()) {
      const auto count = [](const ParamLine& line) { return components_of(line.type); };
      const std::vector components(std::from_range, std::views::transform(lines_, count));
      const std::vector<std::uint32_t> places = packed_places(components, is_morph_, lines_.back().name);
      for (const auto& [line, place] : std::views::zip(lines_, places)) {
        scalars.resize(place, zero);
        spread(setting(member_name(line)), scalars);
      }
    }
    scalars.resize(std::size_t{4} * packed_vectors, zero);
    if (is_morph_) scalars[std::size_t{4} * (packed_vectors - 1)] = setting(morph_progress);
    std::vector<ExprRef> vectors;
    for (const auto& four : std::views::chunk(scalars, 4))
      vectors.push_back(construct(floats(4), {four.begin(), four.end()}));
    return construct(packed_type(), std::move(vectors));
  }

  ir::Module& module_;
  VariableRef own_;
  std::vector<ParamLine> lines_;
  bool is_morph_;
  bool reads_params_ = reads_uniform(module_, "params");
  std::vector<ir::Member> members_;
  VariableRef settings_;
  VariableRef input_;
};

/// Reads `"DEFAULT" description`, and puts the gradient in the place of the members that hold it.
void describe_gradient(ParamLine& line, Effect& effect) {
  std::vector<Param>& params = effect.params;
  const auto first =
      params.begin() + static_cast<std::ptrdiff_t>(find_param(params, member_name(line) + "[0]", effect.name));
  *first = {.name = std::string(line.name.text()),
            .type = ParamType::gradient,
            .space = effect.encoding.space,
            .components = components_of(ParamType::gradient),
            .offset = first->offset};
  line.rest.word("a type");
  const Location stops = line.rest.word("a default value");
  std::string text(stops.text());
  std::erase(text, '"');
  first->default_value = unwrap(coerce(*first, text), stops);
  first->description = line.rest.rest();
  params.erase(first + 1, first + packed_vectors);
}

}  // namespace

bool is_filter(const ir::Module& module, std::span<const Location> comments) {
  for (const Annotation& line : Annotation::find_all(comments))
    if (line.is("effect") || line.is("filter") || line.is("morph")) return !line.is("effect");
  return traits_by_use(module).has_value();
}

std::vector<ParamName> gradient_names(std::span<const Location> comments) {
  std::vector<ParamName> names;
  for (const ParamLine& line : param_lines(comments))
    if (line.type == ParamType::gradient) names.emplace_back(member_name(line), member_type(line.type), line.name);
  return names;
}

ir::Module adapt_filter(ir::Module module, std::span<const Location> comments, Declarations& declared) {
  std::optional<Annotation> kind;
  for (const Annotation& line : Annotation::find_all(comments)) {
    if (!line.is("effect") && !line.is("filter") && !line.is("morph")) continue;
    if (kind) fail(Code::contract, line.where(), "a shader can have only one @effect, @filter or @morph line");
    kind = line;
  }
  if (!kind) declared.filter = traits_by_use(module);
  if (kind && !kind->is("effect")) declared.filter = {.is_morph = kind->is("morph")};
  if (!declared.filter) return module;

  declared.effect.encoding.alpha = AlphaMode::premultiplied;
  declared.sampling.filter = graph::Sampling::Filter::linear;
  const std::optional<Location> outset = kind ? read_filter_line(*kind, declared) : std::nullopt;
  Adapter(module, comments, declared.filter->is_morph).run();
  if (outset) declared.filter->outset_function = outset_function(*outset, module);
  return module;
}

void finish_filter(std::span<const Location> comments, Declarations& declared) {
  Effect& effect = declared.effect;
  for (ParamLine& line : param_lines(comments))
    if (line.type == ParamType::gradient) describe_gradient(line, effect);
  effect.params[find_param(effect.params, filter_time, effect.name)].feed = Feed::time;
  if (declared.filter->is_morph)
    effect.params.push_back({.name = std::string(morph_target), .type = ParamType::image, .components = 0});

  for (Annotation& line : Annotation::find_all(comments)) {
    if (!line.is("identity")) continue;
    while (const auto option = line.option()) {
      const Param& param = effect.params[find_param(effect.params, option->key.text(), effect.name, option->key)];
      declared.filter->identity.emplace_back(param.name,
                                             unwrap(coerce(param, std::string(option->value.text())), option->value));
    }
    line.finish();
  }
}

std::optional<PassInput> filter_input(const ir::Variable& variable, const Declarations& declared) {
  if (!declared.filter) return std::nullopt;
  const bool is_morph = declared.filter->is_morph;
  if (variable.binding == capture_binding)
    return PassInput{is_morph ? PassInput::Kind::input : PassInput::Kind::capture};
  if (variable.binding != source_binding || !is_morph) return std::nullopt;
  return PassInput{PassInput::Kind::target, find_param(declared.effect.params, morph_target, declared.effect.name)};
}

std::vector<std::uint32_t> packed_places(std::span<const int> components, bool is_morph, const Location& where) {
  std::vector<std::uint32_t> places;
  std::uint32_t end = 0;
  for (const int count : components) {
    places.push_back(end % 4 + count > 4 ? (end + 3) / 4 * 4 : end);
    end = places.back() + count;
  }
  if (const std::uint32_t room = is_morph ? morph_vectors : packed_vectors; end > 4 * room)
    fail(Code::limit, where,
         fmt::format("the parameters take {} vec4s, and `uniforms.params` has room for {}", (end + 3) / 4, room),
         "use the names of the @param lines instead, which have no such limit");
  return places;
}

}  // namespace lacquer
