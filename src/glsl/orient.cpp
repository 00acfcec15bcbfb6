#include "glsl/orient.h"

#include "base/failure.h"
#include "glsl/spirv/maker.h"
#include "shader/analysis/texture_call.h"
#include "shader/ir/builtin.h"
#include "shader/ir/number.h"
#include "shader/ir/rewrite.h"

namespace lacquer::glsl {
namespace {

using namespace ir;

bool picks_a_level(const Expr& read) {
  const std::string_view name = read.builtin().name;
  if (name != "textureSampleLevel" && name != "textureSampleBias") return false;
  return read.args[3]->op != Op::constant || number_as_double(read.args[3]->constant().scalars[0]) > 0;
}

class Orienter : public Rewriter {
 public:
  Orienter(const std::unordered_map<VariableRef, Reading>& readings, bool y_is_up)
      : readings_(readings), y_is_up_(y_is_up) {}

  ExprRef expr(const ExprRef& original) override {
    ExprRef result = Rewriter::expr(original);
    if (result->op != Op::builtin) return result;
    make_.where = result->where;
    if (y_is_up_ && result->builtin().name.starts_with("dpdy")) return make_.op(Op::negate, {result});
    const std::optional<TextureCall> read = as_texture_call(*result);
    if (!read || !read->coordinates) return result;

    const Reading& reading = readings_.at(read->texture);
    if (reading.wants_mipmaps && picks_a_level(*result))
      fail(Code::unsupported, result->where, "this reads a smaller mip level, and images have only their first",
           "set the channel's filter to linear, or blur in a buffer");
    if (!reading.bottom_up) return result;

    spirv::Args args = result->args;
    const ExprRef size = make_.builtin("textureDimensions", {args[0]});
    if (read->kind == TextureCall::Kind::load) {
      args[1] = make_.library("flip_pixel", {args[1], size});
    } else {
      if (read->offset) {  // Its opposite may be out of WGSL's range.
        args[2] = make_.library("offset_uv", {args[2], read->offset, size});
        args.pop_back();
      }
      args[2] = reading.sampling.filter == graph::Sampling::Filter::linear
                    ? make_.library("flip_uv", {args[2]})
                    : make_.library("flip_nearest", {args[2], size});
    }
    return make_.builtin(result->builtin().name, std::move(args));
  }

 private:
  const std::unordered_map<VariableRef, Reading>& readings_;
  bool y_is_up_;
  spirv::Maker make_;
};

}  // namespace

FunctionRef orient(const FunctionRef& entry, const std::unordered_map<VariableRef, Reading>& readings, bool y_is_up) {
  return Orienter(readings, y_is_up).function(entry);
}

}  // namespace lacquer::glsl
