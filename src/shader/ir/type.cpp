#include "shader/ir/type.h"

#include <algorithm>

#include "base/failure.h"
#include "shader/ir/ir.h"
#include "shader/limits.h"

namespace lacquer::ir {
namespace {

using Kind = Type::Kind;

std::uint64_t round_up(std::uint64_t value, std::uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

std::uint32_t bytes_of(Scalar scalar) { return scalar == Scalar::f16 ? 2 : 4; }

/// Two arrays sized by overrides are of one type only if both name the same override.
bool same_count(const ExprRef& a, const ExprRef& b) {
  return a == b || (a && b && a->op == Op::variable && b->op == Op::variable && a->variable() == b->variable());
}

std::string texture_name(const Type& type) {
  const TextureType& texture = type.texture;
  if (texture.kind == TextureType::Kind::external) return "texture_external";
  constexpr std::array dimensions{"1d", "2d", "3d", "cube"};
  const std::string shape =
      fmt::format("{}{}{}", texture.multisampled ? "multisampled_" : "",
                  dimensions[std::to_underlying(texture.dimension)], texture.arrayed ? "_array" : "");
  if (texture.kind == TextureType::Kind::depth) return "texture_depth_" + shape;
  if (texture.kind == TextureType::Kind::sampled) return fmt::format("texture_{}<{}>", shape, to_string(type.scalar));
  return fmt::format("texture_storage_{}<{}, {}>", shape, texture.format, to_string(type.access));
}

}  // namespace

bool same_struct(const Struct& a, const Struct& b) {
  const auto same_member = [](const Member& x, const Member& y) { return x.name == y.name && x.type == y.type; };
  return &a == &b || (is_embedded(a.where) && same_place(a.where, b.where) && a.name == b.name &&
                      std::ranges::equal(a.members, b.members, same_member));
}

bool Type::operator==(const Type& other) const {
  if (kind != other.kind) return false;
  switch (kind) {
    case Kind::scalar:
    case Kind::atomic: return scalar == other.scalar;
    case Kind::vector:
    case Kind::matrix: return scalar == other.scalar && rows == other.rows && columns == other.columns;
    case Kind::array:
      return count == other.count && same_count(override_count, other.override_count) && *element == *other.element;
    case Kind::structure: return same_struct(*structure, *other.structure);
    case Kind::pointer: return space == other.space && access == other.access && *element == *other.element;
    case Kind::texture:
      if (texture != other.texture) return false;
      return texture.kind == TextureType::Kind::storage ? access == other.access : scalar == other.scalar;
    default: return true;
  }
}

Type scalar_type(Scalar scalar) { return {.kind = Kind::scalar, .scalar = scalar}; }

Type vector_type(Scalar scalar, int width) {
  return {.kind = width == 1 ? Kind::scalar : Kind::vector, .scalar = scalar, .rows = static_cast<std::uint8_t>(width)};
}

Type matrix_type(Scalar scalar, int columns, int rows) {
  return {.kind = Kind::matrix,
          .scalar = scalar,
          .rows = static_cast<std::uint8_t>(rows),
          .columns = static_cast<std::uint8_t>(columns)};
}

Type array_type(Type element, std::uint32_t count) {
  return {.kind = Kind::array, .count = count, .element = std::make_shared<const Type>(std::move(element))};
}

Type struct_type(StructRef structure) { return {.kind = Kind::structure, .structure = std::move(structure)}; }

Type pointer_type(Type element, AddressSpace space, Access access) {
  return {.kind = Kind::pointer,
          .space = space,
          .access = access,
          .element = std::make_shared<const Type>(std::move(element))};
}

StructRef make_struct(std::string name, std::vector<Member> members, Location where) {
  Struct result{.name = std::move(name), .members = std::move(members), .where = std::move(where)};
  Traits& traits = result.traits;
  traits.constructible = traits.host_shareable = true;
  std::uint64_t end = 0;
  for (Member& member : result.members) {
    const std::uint32_t align = member.align.value_or(align_of(member.type));
    end = round_up(end, align);
    member.offset = static_cast<std::uint32_t>(end);
    end += member.size.value_or(size_of(member.type));
    result.align = std::max(result.align, align);

    const Traits part = traits_of(member.type);
    member.first_scalar = traits.scalars;
    traits.constructible &= part.constructible;
    traits.host_shareable &= part.host_shareable;
    traits.has_atomic |= part.has_atomic;
    traits.runtime_sized |= part.runtime_sized;
    traits.depth = std::max(traits.depth, part.depth + 1);
    traits.scalars += part.scalars;
  }
  end = round_up(end, result.align);
  if (end > limits::type_bytes)
    fail(Code::limit, result.where, fmt::format("'{}' takes over {} bytes", result.name, limits::type_bytes));
  result.size = static_cast<std::uint32_t>(end);
  return std::make_shared<const Struct>(std::move(result));
}

std::uint32_t align_of(const Type& type) {
  if (type.is(Kind::array)) return align_of(*type.element);
  if (type.is(Kind::structure)) return type.structure->align;
  return bytes_of(type.scalar) * (type.rows == 3 ? 4 : type.rows);
}

std::uint32_t size_of(const Type& type) {
  if (type.is(Kind::array) || type.is(Kind::matrix)) return stride_of(type) * std::max(indexed_count(type), 1U);
  return type.is(Kind::structure) ? type.structure->size : bytes_of(type.scalar) * type.rows;
}

std::uint32_t stride_of(const Type& type) {
  const Type part = indexed_type(type);
  return static_cast<std::uint32_t>(round_up(size_of(part), align_of(part)));
}

std::size_t scalar_count(const Type& type) { return traits_of(type).scalars; }

Traits traits_of(const Type& type) {
  switch (type.kind) {
    case Kind::scalar:
    case Kind::vector:
    case Kind::matrix:
      return {.constructible = true,
              .host_shareable = type.scalar != Scalar::boolean,
              .scalars = std::size_t{type.rows} * type.columns};
    case Kind::atomic: return {.host_shareable = true, .has_atomic = true, .scalars = 1};
    case Kind::structure: return type.structure->traits;
    case Kind::array: {
      Traits traits = traits_of(*type.element);
      traits.constructible &= type.count > 0;
      traits.runtime_sized |= type.count == 0 && !type.override_count;
      traits.scalars *= type.count;
      ++traits.depth;
      return traits;
    }
    default: return {};
  }
}

std::optional<Scalar> leaf_scalar(const Type& type) {
  if (type.is(Kind::array)) return leaf_scalar(*type.element);
  if (type.is(Kind::scalar) || type.is(Kind::vector) || type.is(Kind::matrix)) return type.scalar;
  return std::nullopt;
}

Type with_leaf_scalar(Type type, Scalar scalar) {
  if (type.is(Kind::array)) return array_type(with_leaf_scalar(*type.element, scalar), type.count);
  type.scalar = scalar;
  return type;
}

Type indexed_type(const Type& type) {
  return type.is(Kind::array) ? *type.element : vector_type(type.scalar, type.is(Kind::matrix) ? type.rows : 1);
}

std::uint32_t indexed_count(const Type& type) {
  if (type.is(Kind::array)) return type.count;
  return type.is(Kind::matrix) ? type.columns : type.rows;
}

std::string_view to_string(Scalar scalar) {
  constexpr std::array names{"bool", "i32", "u32", "f32", "f16", "abstract-int", "abstract-float"};
  return names[std::to_underlying(scalar)];
}

std::string_view to_string(AddressSpace space) {
  constexpr std::array names{"function", "private", "workgroup", "uniform", "storage", "handle"};
  return names[std::to_underlying(space)];
}

std::string_view to_string(Access access) {
  constexpr std::array names{"read", "write", "read_write"};
  return names[std::to_underlying(access)];
}

std::string to_string(const Type& type) {
  const std::string_view scalar = to_string(type.scalar);
  switch (type.kind) {
    case Kind::none: return "nothing";
    case Kind::scalar: return std::string(scalar);
    case Kind::vector: return fmt::format("vec{}<{}>", type.rows, scalar);
    case Kind::matrix: return fmt::format("mat{}x{}<{}>", type.columns, type.rows, scalar);
    case Kind::array:
      if (type.count > 0) return fmt::format("array<{}, {}>", to_string(*type.element), type.count);
      return fmt::format("array<{}{}>", to_string(*type.element), type.override_count ? ", override" : "");
    case Kind::structure: return type.structure->name;
    case Kind::atomic: return fmt::format("atomic<{}>", scalar);
    case Kind::pointer:
      return fmt::format("ptr<{}, {}, {}>", to_string(type.space), to_string(*type.element), to_string(type.access));
    case Kind::texture: return texture_name(type);
    case Kind::sampler: return "sampler";
    case Kind::comparison_sampler: return "sampler_comparison";
  }
  std::unreachable();
}

}  // namespace lacquer::ir
