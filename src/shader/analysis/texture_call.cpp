#include "shader/analysis/texture_call.h"

#include <algorithm>

#include "shader/ir/builtin.h"

namespace lacquer::ir {
namespace {

/// Where each built-in has its arguments. A sampler follows the texture, then come the coordinates.
struct Signature {
  std::string_view name;
  TextureCall::Kind kind;
  std::size_t texture;
  std::size_t offset;
};

using enum TextureCall::Kind;
constexpr std::size_t none = 9;
constexpr Signature signatures[] = {
    {"textureSample", sample, 0, 3},
    {"textureSampleBias", sample, 0, 4},
    {"textureSampleLevel", sample, 0, 4},
    {"textureSampleGrad", sample, 0, 5},
    {"textureSampleBaseClampToEdge", sample, 0, none},
    {"textureGather", gather, 1, 4},
    {"textureLoad", load, 0, none},
    {"textureDimensions", dimensions, 0, none},
    {"textureNumLevels", levels, 0, none},
};

}  // namespace

std::optional<TextureCall> as_texture_call(const Expr& expr) {
  if (expr.op != Op::builtin) return std::nullopt;
  const auto* signature = std::ranges::find(signatures, expr.builtin().name, &Signature::name);
  if (signature == std::end(signatures)) return std::nullopt;
  const Expr& texture = *expr.args[signature->texture];
  if (texture.op != Op::variable || !texture.type.is(Type::Kind::texture) || texture.type.texture != TextureType{})
    return std::nullopt;

  TextureCall call{.kind = signature->kind, .texture = texture.variable()};
  if (call.kind == load) call.coordinates = expr.args[1];
  if (call.kind == sample || call.kind == gather) {
    call.sampler = expr.args[signature->texture + 1]->variable();
    call.coordinates = expr.args[signature->texture + 2];
  }
  if (signature->offset < expr.args.size()) call.offset = expr.args[signature->offset];
  return call;
}

}  // namespace lacquer::ir
