#include "shader/ir/signature.h"

// Overloads are written as in "float: T* T* T* -> T*;TN TN T -> TN": what T may be, then each form.
// A word is a letter for the scalar, then a shape.
//   Scalar  T; b, i, u, f for bool, i32, u32, f32; n or k for either integer, i32 or u32 by default;
//           e for an exponent, which is abstract if T is. Alone: t, the texture; s and c, the two kinds of sampler.
//   Shape   Nothing for a scalar; a width; N for the width that all share; * for the same, or all scalars.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace lacquer::ir {
namespace {

using Kind = Type::Kind;
using enum Scalar;

/// From the cheapest conversion of an abstract value to the dearest.
constexpr std::array scalars_by_rank{abstract_int, i32, u32, abstract_float, f32, f16, boolean};

bool is_in_set(Scalar scalar, std::string_view set) {
  if (set == "float") return is_floating(scalar);
  if (set == "integer") return is_integral(scalar);
  if (set == "number") return scalar != boolean;
  if (set == "signed") return scalar != boolean && scalar != u32;
  if (set == "bits") return !is_floating(scalar);
  return set == "any" || set.contains(to_string(scalar));
}

bool is_made_of_scalars(const Type& type) {
  return type.is(Kind::scalar) || type.is(Kind::vector) || type.is(Kind::matrix);
}

/// Fills in T and N while the words of one form are matched.
struct Form {
  Scalar t = f32;
  int n = 0;

  Type type_of(std::string_view word, Scalar given = i32) const {
    const int width = word.size() == 1 ? 1 : word[1] == 'N' || word[1] == '*' ? n : word[1] - '0';
    switch (word[0]) {
      case 'T': return vector_type(t, width);
      case 'b': return vector_type(boolean, width);
      case 'u': return vector_type(u32, width);
      case 'f': return vector_type(f32, width);
      case 'n': return vector_type(given == u32 ? u32 : i32, width);
      case 'k': return vector_type(given == i32 ? i32 : u32, width);
      case 'e': return vector_type(is_abstract(t) ? abstract_int : i32, width);
      case 's': return {.kind = Kind::sampler};
      case 'c': return {.kind = Kind::comparison_sampler};
      default: return vector_type(i32, width);
    }
  }

  std::optional<Signature> match(std::span<const std::string_view> words, std::span<const Type> args) {
    Signature signature;
    signature.parameters.reserve(args.size());
    for (std::size_t i = 0; i < args.size(); ++i) {
      const std::string_view word = words[i];
      if (n == 0 && (word.ends_with('N') || word.ends_with('*'))) n = args[i].rows;
      Type wanted = word == "t" ? args[i] : type_of(word, args[i].scalar);
      if (!converts_to(args[i], wanted) || (word.ends_with('N') && n == 1)) return std::nullopt;
      signature.parameters.push_back(std::move(wanted));
    }
    if (words.back() != "->") signature.result = type_of(words.back());
    return signature;
  }
};

struct Overloads {
  std::string_view set = "f32";
  std::string_view forms;

  explicit Overloads(std::string_view text) : forms(text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return;
    set = text.substr(0, colon);
    forms = text.substr(colon + 2);
  }
};

std::optional<Signature> match(std::string_view text, std::span<const Type> args, bool all_constant) {
  const Overloads overloads(text);
  for (const std::string_view form : split(overloads.forms, ';')) {
    const std::vector<std::string_view> words = split(form, ' ');
    if (args.size() >= words.size() || words[args.size()] != "->") continue;
    for (const Scalar t : scalars_by_rank) {
      if ((is_abstract(t) && !all_constant) || !is_in_set(t, overloads.set)) continue;
      if (auto signature = Form{t}.match(words, args)) return signature;
    }
  }
  return std::nullopt;
}

/// The overloads of a texture function for one type of texture; empty if it does not take that type.
std::string texture_overloads(std::string_view name, const Type& type) {
  using Dimension = TextureType::Dimension;
  const TextureType& texture = type.texture;
  const bool sampled = texture.kind == TextureType::Kind::sampled;
  const bool depth = texture.kind == TextureType::Kind::depth;
  const bool storage = texture.kind == TextureType::Kind::storage;
  const bool has_levels = (sampled || depth) && !texture.multisampled;
  const bool line = texture.dimension == Dimension::d1;
  const bool cube = texture.dimension == Dimension::cube;
  const std::string_view width = line ? "" : texture.dimension == Dimension::d2 ? "2" : "3";
  const std::string_view layer = texture.arrayed ? " n" : "";
  const std::string_view scalar = to_string(type.scalar);
  const std::string_view texel = depth ? "f" : "T4";
  const auto only_if = [](bool valid, std::string text) { return valid ? std::move(text) : std::string(); };
  const auto sampling = [&](std::string_view first, std::string_view last, std::string_view result) {
    const std::string start = fmt::format("{} f{}{}{}", first, width, layer, last);
    return only_if(has_levels, fmt::format("{}: {} -> {}", scalar, start, result) +
                                   only_if(!line && !cube, fmt::format(";{} i{} -> {}", start, width, result)));
  };

  name.remove_prefix(std::string_view("texture").size());
  if (name == "Dimensions") {
    const std::string_view size = cube ? "2" : width;
    return fmt::format("t -> u{}", size) + only_if(has_levels, fmt::format(";t n -> u{}", size));
  }
  if (name == "NumLayers") return only_if(texture.arrayed, "t -> u");
  if (name == "NumLevels") return only_if(has_levels, "t -> u");
  if (name == "NumSamples") return only_if(texture.multisampled, "t -> u");
  if (name == "Load")
    return only_if(!cube && (!storage || type.access != Access::write),
                   fmt::format("{}: t n{}{}{} -> {}", scalar, width, layer, sampled || depth ? " n" : "", texel));
  if (name == "Store")
    return only_if(storage && type.access != Access::read, fmt::format("{}: t n{}{} T4 ->", scalar, width, layer));
  if (name == "Gather")
    return only_if(!line && texture.dimension != Dimension::d3, sampling(depth ? "t s" : "n t s", "", "T4"));
  if (name == "GatherCompare") return only_if(depth, sampling("t c", " f", "f4"));
  if (name.starts_with("SampleCompare")) return only_if(depth, sampling("t c", " f", "f"));
  if (type.scalar != f32) return "";
  if (name == "Sample") return sampling("t s", "", texel);
  if (name == "SampleLevel") return sampling("t s", depth ? " n" : " f", texel);
  if (name == "SampleBias") return only_if(sampled && !line, sampling("t s", " f", texel));
  if (name == "SampleGrad") return only_if(sampled && !line, sampling("t s", fmt::format(" f{0} f{0}", width), texel));
  return only_if(texture == TextureType{} || texture.kind == TextureType::Kind::external, "t s f2 -> f4");
}

std::string overloads_of(const Builtin& builtin, std::span<const Type> args) {
  if (!builtin.overloads.empty() || !builtin.name.starts_with("texture")) return std::string(builtin.overloads);
  const auto texture = std::ranges::find(args, Kind::texture, &Type::kind);
  if (texture == args.end()) return "";
  const bool has_component = builtin.name == "textureGather" && texture->texture.kind != TextureType::Kind::depth;
  return texture - args.begin() == (has_component ? 1 : 0) ? texture_overloads(builtin.name, *texture) : "";
}

/// The struct that `frexp`, `modf` or `atomicCompareExchangeWeak` gives for a type. There is one of each.
Type result_struct(std::string_view function, const Type& of) {
  static const std::vector<std::pair<std::string_view, StructRef>> all = [] {
    std::vector<std::pair<std::string_view, StructRef>> made;
    const auto add = [&](std::string_view name, const Member& first, const Member& second) {
      made.emplace_back(name,
                        make_struct(fmt::format("__{}_result<{}>", name, to_string(first.type)), {first, second}));
    };
    for (const Scalar scalar : {f32, f16}) {
      for (int width = 1; width <= 4; ++width) {
        const Type type = vector_type(scalar, width);
        add("frexp", {"fract", type}, {"exp", vector_type(i32, width)});
        add("modf", {"fract", type}, {"whole", type});
      }
    }
    for (const Scalar scalar : {i32, u32})
      add("atomicCompareExchangeWeak", {"old_value", scalar_type(scalar)}, {"exchanged", scalar_type(boolean)});
    return made;
  }();
  const auto fits = [&](const auto& each) { return each.first == function && each.second->members[0].type == of; };
  return struct_type(std::ranges::find_if(all, fits)->second);
}

std::optional<Signature> pointer_signature(const Builtin& builtin, std::span<const Type> args) {
  const Type& pointer = args[0];
  const Type& target = *pointer.element;
  Signature signature{{pointer}};
  if (builtin.name == "arrayLength") {
    if (!target.is(Kind::array) || !traits_of(target).runtime_sized) return std::nullopt;
    signature.result = scalar_type(u32);
  } else if (builtin.name == "workgroupUniformLoad") {
    signature.result = target.is(Kind::atomic) ? scalar_type(target.scalar) : target;
    if (pointer.space != AddressSpace::workgroup || !traits_of(signature.result).constructible) return std::nullopt;
  } else if (builtin.family == Builtin::Family::atomic && target.is(Kind::atomic)) {
    const Type value = scalar_type(target.scalar);
    const bool compares = builtin.name == "atomicCompareExchangeWeak";
    signature.parameters.resize(compares ? 3 : builtin.name == "atomicLoad" ? 1 : 2, value);
    if (builtin.name != "atomicStore") signature.result = compares ? result_struct(builtin.name, value) : value;
  } else {
    return std::nullopt;
  }
  const auto converts = [](const Type& from, const Type& to) { return converts_to(from, to); };
  return std::ranges::equal(args, signature.parameters, converts) ? std::optional(signature) : std::nullopt;
}

std::optional<Signature> matrix_signature(const Builtin& builtin, const Type& matrix) {
  if (builtin.name == "transpose") return Signature{{matrix}, matrix_type(matrix.scalar, matrix.rows, matrix.columns)};
  if (builtin.name != "determinant" || matrix.rows != matrix.columns) return std::nullopt;
  return Signature{{matrix}, scalar_type(matrix.scalar)};
}

/// The shape of `a op b` where at least one is a matrix; none if there is no such operation.
Type matrix_result(Op op, const Type& a, const Type& b) {
  if (op == Op::add || op == Op::subtract) return a == b ? a : Type{};
  if (op != Op::multiply) return {};
  if (a.is(Kind::scalar)) return b;
  if (b.is(Kind::scalar)) return a;
  if (indexed_count(a) != b.rows) return {};
  if (a.is(Kind::vector)) return vector_type(a.scalar, b.columns);
  return b.is(Kind::vector) ? vector_type(a.scalar, a.rows) : matrix_type(a.scalar, b.columns, a.rows);
}

std::optional<Signature> matrix_signature(Op op, Type a, Type b, bool all_constant) {
  if (!is_made_of_scalars(a) || !is_made_of_scalars(b)) return std::nullopt;
  for (const Scalar t : {abstract_float, f32, f16}) {
    if ((is_abstract(t) && !all_constant) || !converts_to(a.scalar, t) || !converts_to(b.scalar, t)) continue;
    a.scalar = b.scalar = t;
    Type result = matrix_result(op, a, b);
    if (!result.is(Kind::none)) return Signature{{a, b}, std::move(result)};
  }
  return std::nullopt;
}

std::string_view overloads_of(Op op) {
  switch (op) {
    case Op::negate: return "signed: T* -> T*";
    case Op::logical_not: return "b* -> b*";
    case Op::complement: return "integer: T* -> T*";
    case Op::bit_and:
    case Op::bit_or: return "bits: T* T* -> T*";
    case Op::bit_xor: return "integer: T* T* -> T*";
    case Op::shift_left:
    case Op::shift_right: return "integer: T* u* -> T*";
    case Op::logical_and:
    case Op::logical_or: return "b b -> b";
    case Op::equal:
    case Op::not_equal: return "any: T* T* -> b*";
    default: return op >= Op::less ? "number: T* T* -> b*" : "number: T* T* -> T*;TN T -> TN;T TN -> TN";
  }
}

std::string describe_word(std::string_view word, std::string_view t) {
  if (word == "t") return "texture";
  const Type type = Form{}.type_of(word.substr(0, 1));
  const std::string scalar = word[0] == 'T' ? std::string(t) : to_string(type);
  return word.size() == 1 || word[1] == '*' ? scalar : fmt::format("vec{}<{}>", word[1], scalar);
}

}  // namespace

bool converts_to(Scalar from, Scalar to) {
  return from == to || (from == abstract_int && to != boolean) || (from == abstract_float && is_floating(to));
}

bool converts_to(const Type& from, const Type& to) {
  if (from.kind != to.kind) return false;
  if (from.is(Kind::array) && from.count > 0) return from.count == to.count && converts_to(*from.element, *to.element);
  if (!is_made_of_scalars(from)) return from == to;
  return from.rows == to.rows && from.columns == to.columns && converts_to(from.scalar, to.scalar);
}

std::optional<Signature> find_signature(const Builtin& builtin, std::span<const Type> args, bool all_constant) {
  if (!args.empty() && args[0].is(Kind::pointer)) return pointer_signature(builtin, args);
  if (args.size() == 1 && args[0].is(Kind::matrix)) return matrix_signature(builtin, args[0]);
  std::optional<Signature> signature = match(overloads_of(builtin, args), args, all_constant && builtin.is_pure());
  if (signature && (builtin.name == "frexp" || builtin.name == "modf"))
    signature->result = result_struct(builtin.name, signature->result);
  return signature;
}

std::optional<Signature> find_signature(Op op, std::span<const Type> args, bool all_constant) {
  if (args.size() == 2 && (args[0].is(Kind::matrix) || args[1].is(Kind::matrix)))
    return matrix_signature(op, args[0], args[1], all_constant);
  return match(overloads_of(op), args, all_constant);
}

std::string describe_overloads(const Builtin& builtin, std::span<const Type> args) {
  const std::string text = overloads_of(builtin, args);
  if (text.empty()) return "";
  const Overloads overloads(text);
  const bool generic = !builtin.overloads.empty() && text.contains(':');
  std::vector<std::string> forms;
  for (const std::string_view form : split(overloads.forms, ';')) {
    std::vector<std::string> parameters;
    for (const std::string_view word : split(form, ' ')) {
      if (word == "->") break;
      parameters.push_back(describe_word(word, generic ? "T" : overloads.set));
    }
    forms.push_back(fmt::format("({})", join(parameters)));
  }
  const std::string_view set = overloads.set == "any" ? "scalar" : overloads.set;
  return fmt::format("it takes {}{}{}", join(forms, " or "),
                     generic ? fmt::format(", where T is any {} type", set) : "",
                     text.contains('*') ? ", or vectors of one width" : "");
}

std::string_view symbol_of(Op op) {
  constexpr std::array symbols{"&", "*",  "-",  "!",  "~",  "+",  "-",  "*", "/",  "%", "&", "|",
                               "^", "<<", ">>", "&&", "||", "==", "!=", "<", "<=", ">", ">="};
  return symbols[std::to_underlying(op) - std::to_underlying(Op::address_of)];
}

}  // namespace lacquer::ir
