#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/source.h"

namespace lacquer::ir {

struct Expr;
struct Struct;
using ExprRef = std::shared_ptr<const Expr>;
using StructRef = std::shared_ptr<const Struct>;

/// The abstract kinds exist only while a reader is at work: a finished module has none.
enum class Scalar : std::uint8_t { boolean, i32, u32, f32, f16, abstract_int, abstract_float };
enum class AddressSpace : std::uint8_t { function, private_, workgroup, uniform, storage, handle };
enum class Access : std::uint8_t { read, write, read_write };

struct TextureType {
  enum class Kind : std::uint8_t { sampled, depth, storage, external };
  enum class Dimension : std::uint8_t { d1, d2, d3, cube };

  Kind kind = Kind::sampled;
  Dimension dimension = Dimension::d2;
  bool arrayed = false;
  bool multisampled = false;
  std::string_view format;  ///< Of a storage texture, as WGSL spells it. Points at static text.

  bool operator==(const TextureType&) const = default;
};

/// A value: types are equal when their parts are, except for structs: see `same_struct`.
/// There are no reference types; an expression that names memory has the type of what is stored there.
struct Type {
  enum class Kind : std::uint8_t {
    none,
    scalar,
    vector,
    matrix,
    array,
    structure,
    atomic,
    pointer,
    texture,
    sampler,
    comparison_sampler,
  };

  Kind kind = Kind::none;
  Scalar scalar = Scalar::f32;  ///< Of a scalar, vector, matrix or atomic, or of a texture's channels.
  std::uint8_t rows = 1;        ///< A vector's width, or a matrix's height.
  std::uint8_t columns = 1;
  AddressSpace space = AddressSpace::function;  ///< Of a pointer.
  Access access = Access::read_write;           ///< Of a pointer or a storage texture.
  std::uint32_t count = 0;                      ///< Of an array; 0 if a buffer or `override_count` decides.
  ExprRef override_count;
  std::shared_ptr<const Type> element;  ///< Of an array, or what a pointer points at.
  StructRef structure;
  TextureType texture;

  bool operator==(const Type& other) const;

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_handle() const { return kind >= Kind::texture; }
};

Type scalar_type(Scalar scalar);
/// A width of 1 gives the scalar.
Type vector_type(Scalar scalar, int width);
Type matrix_type(Scalar scalar, int columns, int rows);
Type array_type(Type element, std::uint32_t count);
Type struct_type(StructRef structure);
Type pointer_type(Type element, AddressSpace space, Access access);

/// How a parameter, result or member is passed between pipeline stages.
struct Interface {
  std::string builtin;  ///< Such as "position"; empty if it is not one.
  std::optional<std::uint32_t> location;
  std::optional<std::uint32_t> blend_source;
  std::string interpolation;  ///< The two arguments of @interpolate; empty if not given.
  std::string sampling;
  bool invariant = false;
};

struct Member {
  std::string name;
  Type type;
  Location where;
  std::optional<std::uint32_t> align;  ///< From @align.
  std::optional<std::uint32_t> size;   ///< From @size.
  Interface interface;
  std::uint32_t offset = 0;      ///< In bytes; filled in by make_struct.
  std::size_t first_scalar = 0;  ///< Its place in a Constant; filled in by make_struct.
};

/// What follows from all the parts of a type.
struct Traits {
  bool constructible = false;   ///< Values of it can be made, copied and returned.
  bool host_shareable = false;  ///< It can be in a buffer.
  bool has_atomic = false;
  bool runtime_sized = false;  ///< A buffer decides its size.
  int depth = 0;               ///< Of arrays and structs inside one another.
  std::size_t scalars = 0;
};

struct Struct {
  std::string name;
  std::vector<Member> members;
  Location where;
  std::uint32_t align = 1;
  std::uint32_t size = 0;
  Traits traits;

  /// Whether it is the result of a built-in function such as `frexp`, which WGSL gives no way to name.
  bool is_predeclared() const { return name.starts_with("__") && !where.source; }
};

/// Whether they are one, or are the copies that two reads have made of one struct of a built-in file.
bool same_struct(const Struct& a, const Struct& b);

/// Lays the members out by WGSL's rules. Fails if that takes more than limits::type_bytes.
StructRef make_struct(std::string name, std::vector<Member> members, Location where = {});

/// Memory layout in bytes, by WGSL's rules. An array whose size a buffer decides counts as one element.
std::uint32_t align_of(const Type& type);
std::uint32_t size_of(const Type& type);
/// From one element of an array, or column of a matrix, to the next.
std::uint32_t stride_of(const Type& type);

/// How many scalars a value of this type is made of.
std::size_t scalar_count(const Type& type);

Traits traits_of(const Type& type);

constexpr bool is_abstract(Scalar scalar) { return scalar >= Scalar::abstract_int; }
constexpr bool is_floating(Scalar scalar) {
  return scalar == Scalar::f32 || scalar == Scalar::f16 || scalar == Scalar::abstract_float;
}
constexpr bool is_integral(Scalar scalar) { return scalar != Scalar::boolean && !is_floating(scalar); }

/// What a scalar, vector or matrix is made of, or an array of those. Nothing for any other type.
std::optional<Scalar> leaf_scalar(const Type& type);
/// The same shape, made of another scalar.
Type with_leaf_scalar(Type type, Scalar scalar);
/// What indexing a vector, matrix or array gives.
Type indexed_type(const Type& type);
/// How many of those it has; 0 if that is not a constant.
std::uint32_t indexed_count(const Type& type);

/// As WGSL spells it, for messages.
std::string to_string(const Type& type);
std::string_view to_string(Scalar scalar);
std::string_view to_string(AddressSpace space);
std::string_view to_string(Access access);

}  // namespace lacquer::ir
