#include "effects/settings.h"

#include <algorithm>
#include <filesystem>

#include "base/failure.h"
#include "base/schema.h"
#include "shader/wgsl/words.h"

namespace lacquer {
namespace {

using ir::Type;

Param::Storage storage_of(ir::Scalar scalar) {
  switch (scalar) {
    case ir::Scalar::i32: return Param::Storage::i32;
    case ir::Scalar::u32: return Param::Storage::u32;
    case ir::Scalar::f16: return Param::Storage::f16;
    default: return Param::Storage::f32;
  }
}

void flatten(const std::string& name, const Type& type, std::uint32_t offset, std::vector<Param>& out) {
  if (type.structure) {
    for (const ir::Member& member : type.structure->members)
      flatten(name.empty() ? member.name : name + "." + member.name, member.type, offset + member.offset, out);
  } else if (type.is(Type::Kind::array) || type.is(Type::Kind::matrix)) {
    const Type element = type.element ? *type.element : ir::vector_type(type.scalar, type.rows);
    for (std::uint32_t i = 0; i < (type.element ? type.count : type.columns); ++i)
      flatten(fmt::format("{}[{}]", name, i), element, offset + i * ir::stride_of(type), out);
  } else {
    const bool whole = type.scalar == ir::Scalar::i32 || type.scalar == ir::Scalar::u32;
    const ParamType by_width[] = {whole ? ParamType::integer : ParamType::number, ParamType::vec2, ParamType::vec3,
                                  ParamType::vec4};
    out.push_back({.name = name,
                   .type = by_width[type.rows - 1],
                   .default_value = std::vector<double>(type.rows),
                   .hidden = name.starts_with('_'),
                   .storage = storage_of(type.scalar),
                   .components = type.rows,
                   .offset = offset});
  }
}

/// Puts what a `@param` line says in the place of what was inferred from the member.
void describe(Param& member, Param described, const Location& where, ColorSpace space) {
  const bool opaque_color = described.type == ParamType::color && member.components == 3;
  const bool is_whole = described.type == ParamType::integer || described.type == ParamType::boolean;
  if ((described.components != member.components && !opaque_color) || (member.type == ParamType::integer && !is_whole))
    fail(Code::contract, where,
         fmt::format("'{}' is described as {}, but the settings hold it as {}", member.name, to_string(described.type),
                     to_string(member.type)));
  described.space = space;
  described.storage = member.storage;
  described.components = member.components;
  described.offset = member.offset;
  described.default_value = unwrap(coerce(described, described.default_value), where);
  member = std::move(described);
}

void check_rate(const Param& param, std::span<const Param> params, const Location& where) {
  if (!param.clock || param.clock->rate.empty()) return;
  const Param& rate = params[find_param(params, param.clock->rate, "the effect", where)];
  if (rate.components != 1 || rate.clock)
    fail(Code::contract, where, fmt::format("'{}' cannot be the rate of a clock", rate.name));
}

Param image_param(const Declarations::Image& image) {
  const Source& shader = *image.name.source;
  const std::filesystem::path folder = shader.on_disk ? std::filesystem::path(shader.name).parent_path() : "";
  return {.name = std::string(image.name.text()),
          .type = ParamType::image,
          .default_value = image.file.empty() ? "" : (folder / image.file).string(),
          .description = image.description,
          .table = image.table,
          .components = 0};
}

}  // namespace

std::vector<Param> describe_params(const ir::VariableRef& settings, Declarations& declared) {
  std::vector<Param> params;
  if (settings && ir::size_of(settings->type) > max_settings_bytes)
    fail(Code::limit, settings->where,
         fmt::format("the settings take {} bytes; the limit is {}", ir::size_of(settings->type), max_settings_bytes));
  if (settings) flatten(settings->type.structure ? "" : settings->name, settings->type, 0, params);

  std::vector<Location> lines(params.size());
  for (Annotation& line : declared.params) {
    const Location name = line.word("a name");
    // `compile` has to rename a member that is one of WGSL's own words.
    if (const auto renamed = std::ranges::find(params, fmt::format("{}_1", name.text()), &Param::name);
        renamed != params.end() && (wgsl::is_keyword(name.text()) || wgsl::is_reserved(name.text())) &&
        !std::ranges::contains(params, name.text(), &Param::name))
      renamed->name = name.text();
    // Neither a type nor a setting: this documents the argument of some function.
    if (!param_type_named(line.peek().text()) && !std::ranges::contains(params, name.text(), &Param::name)) continue;
    const std::size_t index = find_param(params, name.text(), "the settings uniform", name);
    if (lines[index].source) fail(Code::contract, name, fmt::format("'{}' is already described", name.text()));
    lines[index] = line.where();
    describe(params[index], read_param(line, params[index].name), line.where(), declared.effect.encoding.space);
  }
  for (std::size_t i = 0; i < params.size(); ++i) check_rate(params[i], params, lines[i]);

  for (const Declarations::Image& image : declared.images) {
    if (std::ranges::contains(params, image.name.text(), &Param::name))
      fail(Code::contract, image.name, fmt::format("there is already a parameter '{}'", image.name.text()));
    params.push_back(image_param(image));
  }
  return params;
}

}  // namespace lacquer
