// Turns annotated WGSL functions into node types. docs/nodes.md has the grammar.

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <set>

#include "base/annotation.h"
#include "base/failure.h"
#include "base/text.h"
#include "effects/declarations.h"
#include "materials/node_code.h"
#include "shader/ir/build.h"
#include "shader/ir/checked.h"
#include "shader/ir/walk.h"

namespace lacquer {
namespace {

using Kind = ir::Type::Kind;

bool is_material_texture(const ir::Type& type) {
  const ir::TextureType& texture = type.texture;
  using enum ir::TextureType::Dimension;
  return type.scalar == ir::Scalar::f32 && texture.kind == ir::TextureType::Kind::sampled && !texture.multisampled &&
         texture.dimension != d1 && (!texture.arrayed || texture.dimension == d2);
}

PinType pin_type(const ir::Type& type, const Location& where) {
  constexpr PinType of_width[] = {PinType::number, PinType::vec2, PinType::vec3, PinType::vec4};
  if (type == ir::scalar_type(ir::Scalar::boolean)) return PinType::boolean;
  if (type == ir::scalar_type(ir::Scalar::i32)) return PinType::integer;
  if (type == ir::vector_type(ir::Scalar::f32, type.rows)) return of_width[type.rows - 1];
  if (type.is(Kind::texture) && is_material_texture(type)) return PinType::texture;
  fail(Code::contract, where, fmt::format("a pin cannot be of type {}", ir::to_string(type)),
       "use f32, vec2f, vec3f, vec4f, i32, bool, or a 2d, 2d_array, cube or 3d texture of f32 and then its sampler");
}

/// Reads `type=color`.
void mark_as_color(Pin& pin, const Annotation::Option& option) {
  option.choice({"color", "colour"});
  if (pin.type != PinType::vec4) fail(Code::contract, option.value, "only a vec4f can be a colour");
  pin.type = PinType::color;
}

/// Reads `[DEFAULT [MIN MAX]]`.
void read_default(Annotation& line, Pin& pin, std::size_t lanes) {
  if (pin.type == PinType::texture) return;
  const Location first = line.peek();
  std::vector<double> numbers;
  if (const std::string word = to_lower(first.text()); word == "true" || word == "false") {
    line.word("a default");
    numbers.push_back(word == "true" ? 1 : 0);
  }
  while (const auto number = line.number()) numbers.push_back(*number);
  if (numbers.empty()) return;

  if (numbers.size() != lanes && numbers.size() != lanes + 2)
    fail(Code::bad_value, first,
         fmt::format("the default of '{}' needs {} number{}", pin.name, lanes, lanes == 1 ? "" : "s"),
         "the two ends of a slider may follow it");
  const bool is_whole = pin.type == PinType::integer;
  const double largest =
      is_whole ? std::numeric_limits<std::int32_t>::max() : double{std::numeric_limits<float>::max()};
  if (std::ranges::any_of(numbers, [&](double n) { return std::abs(n) > largest || (is_whole && n != std::trunc(n)); }))
    fail(Code::bad_value, first, fmt::format("'{}' cannot hold this number", pin.name));
  std::copy_n(numbers.begin(), lanes, pin.default_value.numbers.begin());
  if (numbers.size() == lanes) return;
  pin.min = numbers[lanes];
  pin.max = numbers[lanes + 1];
  if (pin.max < pin.min) fail(Code::bad_value, first, "the minimum is above the maximum");
}

/// A function of the node's own file, or else one that every file can name.
ir::FunctionRef find_fallback(const ir::Module& own, const Location& name, const ir::Type& wanted) {
  static const ir::Module common = wgsl::read(embedded_source("lib/nodes/fallbacks.wgsl")).module;
  ir::FunctionRef found = own.function(name.text());
  if (!found || !found->parameters.empty()) found = common.function(name.text());
  if (!found) {
    std::vector<std::string> names;
    for (const ir::Module* module : {&common, &own})
      for (const ir::FunctionRef& each : module->functions)
        if (each->parameters.empty()) names.push_back(each->name);
    fail(Code::unknown_name, name, fmt::format("there is no function '{}' that takes no arguments", name.text()),
         suggest(name.text(), names));
  }
  if (found->result != wanted || found->stage != ir::Stage::none)
    fail(Code::contract, name, fmt::format("'{}' must give a {}, as the pin is one", name.text(), to_string(wanted)));
  return found;
}

/// Makes one node type from a function and the lines above it.
class NodeReader {
 public:
  NodeReader(const ir::Module& module, const ir::FunctionRef& function) : module_(module), code_{function} {}

  NodeTypeRef read(std::span<Annotation> lines) {
    read_signature();
    read_heading(lines.front());
    for (Annotation& line : lines.subspan(1)) {
      if (line.is("in"))
        read_input(line);
      else if (line.is("out"))
        read_output(line);
      else if (line.is("node"))
        fail(Code::contract, lines.front().where(), "no function follows this @node before the next one");
      else
        fail(Code::unknown_name, line.where(), "a node has only @in and @out lines");
    }
    if (type_.outputs.empty()) add_default_outputs();
    type_.code = std::make_shared<const NodeCode>(std::move(code_));
    return std::make_shared<const NodeType>(std::move(type_));
  }

 private:
  const ir::Function& function() const { return *code_.function; }

  void read_signature() {
    if (function().stage != ir::Stage::none) fail(Code::contract, function().where, "an entry point cannot be a node");
    if (function().result.is(Kind::none)) fail(Code::contract, function().where, "a node must return a value");
    const std::vector<ir::VariableRef>& parameters = function().parameters;
    for (auto next = parameters.begin(); next != parameters.end();) {
      const ir::Variable& parameter = **next++;
      const PinType type = pin_type(parameter.type, parameter.where);
      if (type == PinType::texture) {
        if (std::ranges::contains(type_.inputs, type, &Pin::type))
          fail(Code::contract, parameter.where, "a node can have one texture");
        if (next == parameters.end() || !(*next)->type.is(Kind::sampler))
          fail(Code::contract, parameter.where, "the parameter after a texture must be its sampler");
        ++next;
      }
      type_.inputs.push_back({parameter.name, type, {type}, {}, {}, {}, {}, type == PinType::texture});
      input_types_.push_back(parameter.type);
    }
    code_.fallbacks.resize(type_.inputs.size());
  }

  void read_heading(Annotation& line) {
    const Location name = line.word("a name");
    type_.name = name.text();
    const auto parts = split(type_.name, '/');
    if (parts.size() < 2 || std::ranges::contains(parts, "") || type_.name.find_first_of("=\"") != std::string::npos)
      fail(Code::syntax, name, "a node's name is its category, a slash and a word", "such as custom/ripples");
    while (const auto option = line.option()) {
      if (!option->is("each")) option->refuse({{"each"}});
      type_.per_component = option->flag();
      const auto is_number = [](const ir::Type& type) { return type == ir::scalar_type(ir::Scalar::f32); };
      if (type_.per_component && !(is_number(function().result) && std::ranges::all_of(input_types_, is_number)))
        fail(Code::contract, option->key, "a node that works on each component takes and returns only f32");
    }
    type_.description = read_description(line);
  }

  std::size_t find_input(const Location& name) {
    const auto found = std::ranges::find(type_.inputs, name.text(), &Pin::name);
    if (found == type_.inputs.end()) {
      const std::vector<std::string> names(std::from_range, std::views::transform(type_.inputs, &Pin::name));
      fail(Code::unknown_name, name, fmt::format("'{}' has no input '{}'", function().name, name.text()),
           suggest(name.text(), names));
    }
    if (!described_.insert(found->name).second)
      fail(Code::contract, name, fmt::format("'{}' already has an @in line", found->name));
    return found - type_.inputs.begin();
  }

  void read_input(Annotation& line) {
    const std::size_t index = find_input(line.word("the name of a parameter"));
    Pin& pin = type_.inputs[index];
    read_default(line, pin, input_types_[index].rows);
    while (const auto option = line.option()) {
      if (pin.type == PinType::texture) {
        if (!option->is("data")) option->refuse({{"data"}});
        code_.reads_data = option->flag();
      } else if (option->is("type")) {
        mark_as_color(pin, *option);
      } else if (option->is("setting")) {
        pin.is_setting = option->flag();
      } else if (option->is("fallback")) {
        code_.fallbacks[index] = find_fallback(module_, option->value, input_types_[index]);
        pin.fallback = option->value.text();
      } else if (option->is("options")) {
        if (pin.type != PinType::number && pin.type != PinType::integer)
          fail(Code::contract, option->key, "only an f32 or an i32 can have options");
        for (const std::string_view name : split(option->value.text(), '|')) pin.options.emplace_back(name);
      } else {
        option->refuse({{"type", "setting", "fallback", "options"}});
      }
    }
    pin.default_value.type = pin.options.empty() ? pin.type : PinType::integer;
    pin.description = read_description(line);
  }

  /// A part of the function's result.
  struct Part {
    NodeCode::Output place;
    ir::ExprRef value;
  };

  Part whole_result() const { return {.value = ir::use(ir::make_private("result", function().result))}; }

  /// A member or a swizzle of it.
  static Part part_of(Part outer, const Location& name) {
    if (name.length == 0) fail(Code::syntax, name, "expected a member or a swizzle");
    if (!outer.place.lanes.empty()) fail(Code::contract, name, "a swizzle cannot have parts");
    const bool is_member = outer.value->type.is(Kind::structure);
    if (is_member && outer.place.member) fail(Code::contract, name, "an output cannot be in a struct within a struct");
    outer.value = ir::checked::member(outer.value, name.text(), name, name);
    if (is_member)
      outer.place.member = outer.value->member();
    else
      outer.place.lanes = name.text();
    return outer;
  }

  Pin& add_output(std::string name, const Part& part, const Location& where) {
    if (std::ranges::contains(type_.outputs, name, &Pin::name))
      fail(Code::contract, where, fmt::format("there is already an output '{}'", name));
    code_.outputs.push_back(part.place);
    return type_.outputs.emplace_back(std::move(name), pin_type(part.value->type, where));
  }

  void add_default_outputs() {
    const Part whole = whole_result();
    if (!function().result.is(Kind::structure)) {
      add_output("result", whole, function().where);
      return;
    }
    const std::vector<ir::Member>& members = function().result.structure->members;
    for (std::uint32_t i = 0; i < members.size(); ++i)
      add_output(members[i].name, {{.member = i}, ir::member(whole.value, i)}, members[i].where);
  }

  /// What `from=` names. Without it, the member of the output's name, or all of a result that has none.
  Part find_part(const Location& name, std::span<const Annotation::Option> options) const {
    Part part = whole_result();
    const auto from = std::ranges::find_if(options, [](const auto& option) { return option.is("from"); });
    if (from == options.end()) return function().result.is(Kind::structure) ? part_of(part, name) : part;
    for (const std::string_view step : split(from->value.text(), '.')) part = part_of(part, name.of(step));
    return part;
  }

  void read_output(Annotation& line) {
    const Location name = line.word("a name");
    if (name.text().contains('=')) fail(Code::syntax, name, "@out needs a name");
    std::vector<Annotation::Option> options;
    while (const auto option = line.option()) options.push_back(*option);

    const Part part = find_part(name, options);
    const std::size_t index = type_.outputs.size();
    add_output(std::string(name.text()), part, name).description = read_description(line);
    for (const Annotation::Option& option : options) {
      if (option.is("type")) {
        mark_as_color(type_.outputs[index], option);
      } else if (option.is("space")) {
        code_.outputs[index].tangent_space = option.choice({"world", "tangent"}) == 1;
        if (type_.outputs[index].type != PinType::vec3) fail(Code::contract, option.key, "only a vec3f has a space");
      } else if (option.is("parts")) {
        for (const std::string_view lanes : split(option.value.text(), '|'))
          add_output(std::string(lanes), part_of(part, name.of(lanes)), name.of(lanes));
      } else if (!option.is("from")) {
        option.refuse({{"from", "parts", "type", "space"}});
      }
    }
  }

  const ir::Module& module_;
  NodeType type_;
  NodeCode code_;
  std::vector<ir::Type> input_types_;
  std::set<std::string> described_;
};

/// No renderer would bind a resource of the file's own.
void check_globals(const ir::Module& module) {
  for (const ir::VariableRef& global : ir::reach(module.functions).globals) {
    const bool is_given = is_embedded(global->where) && global->binding && global->binding->group == 1;
    const bool is_private = global->kind == ir::Variable::Kind::global && global->space == ir::AddressSpace::private_;
    if (!is_given && !is_private)
      fail(Code::contract, global->where,
           fmt::format("a node cannot use '{}', which no material supplies", global->name),
           "make it a parameter of the node's function");
  }
}

/// The lines from the first @node on. Others before it are not about a node.
std::span<Annotation> from_heading(std::span<Annotation> lines) {
  const auto first = std::ranges::find_if(
      lines, [](const Annotation& line) { return line.is("node") || line.is("in") || line.is("out"); });
  if (first != lines.end() && !first->is("node"))
    fail(Code::contract, first->where(), "this line needs a @node line above it, before the same function");
  return {first, lines.end()};
}

}  // namespace

std::vector<NodeTypeRef> read_nodes(const SourceRef& source, const wgsl::ReadOptions& options) {
  const wgsl::Shader shader = wgsl::read(source, options);
  check_globals(shader.module);
  std::vector<Annotation> annotations = Annotation::find_all(shader.comments);
  std::vector<NodeTypeRef> types;
  std::set<std::string_view> names;
  auto next = annotations.begin();
  for (const ir::FunctionRef& function : shader.module.functions) {
    const auto end = std::find_if(next, annotations.end(),
                                  [&](const Annotation& line) { return line.where().offset > function->where.offset; });
    const std::span<Annotation> lines = from_heading({std::exchange(next, end), end});
    if (lines.empty()) continue;
    const NodeTypeRef& type = types.emplace_back(NodeReader(shader.module, function).read(lines));
    if (!names.insert(type->name).second)
      fail(Code::contract, lines.front().where(), fmt::format("there is already a node '{}'", type->name));
  }
  if (const auto left = from_heading({next, annotations.end()}); !left.empty())
    fail(Code::contract, left.front().where(), "no function follows this @node");
  if (types.empty())
    fail_in(Code::contract, source->name, "the file has no node", "put '// @node category/name' above a function");
  return types;
}

}  // namespace lacquer
