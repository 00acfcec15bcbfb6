#include "shader/wgsl/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "shader/ir/builtin.h"

namespace lacquer::wgsl {
namespace {

using ir::Scalar;
using ir::TextureType;
using Kind = ir::Type::Kind;
using Types = std::map<std::string, PredeclaredType, std::less<>>;
using WordSet = std::unordered_set<std::string_view>;

WordSet set_of(std::string_view words) {
  const std::vector<std::string_view> list = split(words, ' ');
  return {list.begin(), list.end()};
}

void add_numeric_types(Types& types) {
  const auto add_family = [&](const std::string& name, ir::Type shape) {
    types[name] = {shape, true};
    for (const auto& [suffix, scalar] :
         {std::pair{'f', Scalar::f32}, {'h', Scalar::f16}, {'i', Scalar::i32}, {'u', Scalar::u32}}) {
      shape.scalar = scalar;
      if (shape.is(Kind::vector) || ir::is_floating(scalar)) types[name + suffix] = {shape};
    }
  };
  for (const Scalar scalar : {Scalar::boolean, Scalar::i32, Scalar::u32, Scalar::f32, Scalar::f16})
    types[std::string(to_string(scalar))] = {ir::scalar_type(scalar)};
  for (int rows = 2; rows <= 4; ++rows) {
    add_family(fmt::format("vec{}", rows), ir::vector_type(Scalar::f32, rows));
    for (int columns = 2; columns <= 4; ++columns)
      add_family(fmt::format("mat{}x{}", columns, rows), ir::matrix_type(Scalar::f32, columns, rows));
  }
}

void add_texture_types(Types& types) {
  using enum TextureType::Kind;
  using enum TextureType::Dimension;
  const auto add = [&](const TextureType& texture) {
    const ir::Type type{.kind = Kind::texture, .texture = texture};
    const std::string spelling = to_string(type);
    types[spelling.substr(0, spelling.find('<'))] = {type, spelling.contains('<')};
  };
  add({external});
  for (const TextureType::Kind kind : {sampled, depth, storage}) {
    add({kind, d2});
    add({.kind = kind, .arrayed = true});
    if (kind != depth) {
      add({kind, d1});
      add({kind, d3});
    }
    if (kind != storage) {
      add({kind, cube});
      add({.kind = kind, .dimension = cube, .arrayed = true});
      add({.kind = kind, .multisampled = true});
    }
  }
}

}  // namespace

const std::unordered_set<std::string_view>& keywords() {
  static const WordSet words = set_of(
      "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if "
      "let loop override requires return struct switch true var while");
  return words;
}

bool is_keyword(std::string_view word) { return keywords().contains(word); }

bool is_reserved(std::string_view word) {
  static const WordSet words = set_of(
      "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array "
      "cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept "
      "const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast "
      "enum explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto "
      "groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match "
      "mediump "
      "meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent "
      "noperspective null nullptr of operator package packoffset partition pass patch pixelfragment precise precision "
      "premerge priv protected pub public readonly ref regardless register reinterpret_cast require resource restrict "
      "self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target template this "
      "thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using "
      "varying virtual volatile wgsl where with writeonly yield "
      // naga still keeps these.
      "f64 i64 u64 handle inout signed CompileShader ComputeShader DomainShader GeometryShader Hullshader");
  return words.contains(word) || find_predeclared_type(word);
}

bool is_taken(std::string_view word) {
  // The second line holds what naga adds to the language.
  static const WordSet others = set_of(
      "bitcast function private workgroup uniform storage read write read_write "
      "push_constant ray_query acceleration_structure RayDesc RayIntersection subgroupBarrier");
  return is_keyword(word) || is_reserved(word) || others.contains(word) || ir::find_builtin(word) ||
         std::ranges::contains(texel_formats(), word);
}

const Types& predeclared_types() {
  static const Types all = [] {
    Types types{{"array", {{.kind = Kind::array}, true}},
                {"atomic", {{.kind = Kind::atomic}, true}},
                {"ptr", {{.kind = Kind::pointer}, true}},
                {"sampler", {{.kind = Kind::sampler}}},
                {"sampler_comparison", {{.kind = Kind::comparison_sampler}}}};
    add_numeric_types(types);
    add_texture_types(types);
    return types;
  }();
  return all;
}

const PredeclaredType* find_predeclared_type(std::string_view word) {
  const auto found = predeclared_types().find(word);
  return found == predeclared_types().end() ? nullptr : &found->second;
}

std::span<const std::string_view> texel_formats() {
  static const std::vector<std::string_view> formats = split(
      "rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16uint rgba16sint rgba16float r32uint r32sint r32float rg32uint "
      "rg32sint rg32float rgba32uint rgba32sint rgba32float bgra8unorm r8unorm r8snorm r8uint r8sint rg8unorm rg8snorm "
      "rg8uint rg8sint r16unorm r16snorm r16uint r16sint r16float rg16unorm rg16snorm rg16uint rg16sint rg16float "
      "rgba16unorm rgba16snorm rgb10a2uint rgb10a2unorm rg11b10ufloat",
      ' ');
  return formats;
}

}  // namespace lacquer::wgsl
