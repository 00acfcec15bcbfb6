#include "graph/lower_reads.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.h"
#include "graph/parts.h"
#include "shader/analysis/own_pixel.h"
#include "shader/analysis/texture_call.h"
#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"

namespace lacquer::graph {
namespace {

using namespace ir;
using Kind = TextureCall::Kind;

/// Past these, evaluating the producer for every texel never beats storing it, so the hardware does the sampling.
/// Texels close by are not limited, since a tile can hold them.
constexpr double most_fused_texels = 16;
constexpr double most_fused_linear_samples = 1;

class ReadLowering : public Rewriter {
 public:
  ReadLowering(const FunctionRef& entry, const KernelDesc& desc, const VariableRef& extent, bool aligned)
      : desc_(desc), parts_(desc.inputs.size()) {
    VariableSet same_size;
    for (std::size_t i = 0; i < desc.inputs.size(); ++i) {
      const KernelDesc::Input& input = desc.inputs[i];
      Kernel::Input& made = result.inputs.emplace_back(Kernel::Input{
          .same_size = input.same_size,
          .texel = make_function(*part("texel")),
          .extent = input.same_size ? extent : make_variable(*placeholder("extent")),
          .resource = input.variable,
      });
      parts_[i].replace(part("texel"), made.texel).replace(placeholder("extent"), use(made.extent));
      made.load = parts_[i].function(part("load"));
      if (aligned && input.same_size) made.reads.reach = 0;
      result.own.push_back(make_private("here", made.texel->result));
      if (input.same_size && input.variable) same_size.insert(input.variable.get());
    }
    OwnPixel own = aligned ? find_own_pixel_reads(entry, same_size) : OwnPixel();
    own_reads_ = std::move(own.reads);
    own_conversions_ = std::move(own.conversions);
    nearby_reads_ = std::move(own.nearby);
    result.keeps_alpha = own.keeps_alpha;
    // The arguments of these are dropped.
    SideEffects effects;
    std::erase_if(own_reads_, [&](const Expr* read) { return effects.in(as_texture_call(*read)->coordinates); });
    std::erase_if(own_conversions_, [&](const Expr* conversion) { return effects.in(conversion->args[0]); });
    result.pixel = make_private("own_pixel", vector_type(Scalar::i32, 2));
    measure(entry);
    result.entry = function(entry);
  }

  ExprRef expr(const ExprRef& original) override {
    // Besides costing time, a trip through floats hides from the driver that neighbouring pixels share reads.
    if (own_conversions_.contains(original.get())) return construct(original->type, {use(result.pixel)});
    const auto read = as_texture_call(*original);
    if (!read || read->kind == Kind::gather) return Rewriter::expr(original);

    const std::size_t input = input_of(read->texture);
    const auto call_part = [&](std::string_view name, std::vector<ExprRef> args) {
      return call(parts_[input].function(part(name)), std::move(args));
    };
    if (own_reads_.contains(original.get())) return use(result.own[input]);
    if (read->kind == Kind::dimensions) return call_part("dimensions", {});
    if (read->kind == Kind::levels) return call_part("levels", {});

    ExprRef at = expr(read->coordinates);
    if (read->kind == Kind::load) {
      const Type pixel = vector_type(Scalar::i32, 2);
      return call_part("load", {at->type == pixel ? at : construct(pixel, {at})});
    }
    const bool linear = sampling_of(*read).filter == Sampling::Filter::linear;
    if (result.inputs[input].reads.direct && (!linear || desc_.inputs[input].filterable)) {
      std::vector args{use(read->texture), use(read->sampler), at, constant(scalar_type(Scalar::f32), 0.0)};
      if (read->offset) args.push_back(read->offset);
      return call("textureSampleLevel", original->type, std::move(args));
    }
    if (read->offset) at = call_part("offset_uv", {at, read->offset});
    constexpr std::string_view by_wrap[] = {"bilinear", "bilinear_repeat", "bilinear_mirror"};
    return call_part(linear ? by_wrap[std::to_underlying(sampling_of(*read).wrap)] : "nearest", {at});
  }

  LoweredReads result;

 private:
  void measure(const FunctionRef& entry) {
    std::vector<double> linear_samples(desc_.inputs.size());
    for_each_expr_counted(entry, [&](const Expr& expr, Frequency frequency) {
      if (expr.op == Op::variable && expr.variable()->space == AddressSpace::storage && expr.variable() != desc_.output)
        result.inputs[input_of(expr.variable())].reads.direct = true;
      const auto read = as_texture_call(expr);
      if (!read || read->kind == Kind::dimensions || read->kind == Kind::levels) return;

      const std::size_t input = input_of(read->texture);
      Reads& reads = result.inputs[input].reads;
      if (own_reads_.contains(&expr)) {
        reads.own = true;
        return;
      }
      const Sampling sampling = sampling_of(*read);
      if (sampling.filter == Sampling::Filter::linear) {
        if (read->kind == Kind::gather && !desc_.inputs[input].filterable)
          fail(Code::contract, expr.where, fmt::format("a linear sampler cannot gather from '{}'", read->texture->name),
               "use one that has the line `// @sampler NAME filter=nearest`");
        linear_samples[input] += frequency.runs;
        frequency.runs *= 4;
        frequency.copies *= 4;
      }
      reads.texels += frequency;
      widen(reads.reach, expr, sampling);
      reads.direct |= read->kind == Kind::gather || sampling.wrap != Sampling::Wrap::clamp || !reads.texels.bounded ||
                      (reads.texels.runs > most_fused_texels && !reads.reach) ||
                      linear_samples[input] > most_fused_linear_samples || !desc_.inputs[input].same_size;
    });
    for (std::size_t i = 0; i < desc_.inputs.size(); ++i)
      result.inputs[i].filtered = result.inputs[i].reads.direct && linear_samples[i] > 0 && desc_.inputs[i].filterable;
  }

  void widen(std::optional<std::uint32_t>& reach, const Expr& read, Sampling sampling) const {
    const auto found = nearby_reads_.find(&read);
    if (!reach || found == nearby_reads_.end()) return reach.reset();
    const bool linear = sampling.filter == Sampling::Filter::linear;
    reach = std::max(*reach, static_cast<std::uint32_t>(std::ceil(found->second)) + linear);
    if (reach > Reads::most_reach) reach.reset();
  }

  std::size_t input_of(const VariableRef& variable) const {
    return std::ranges::find(desc_.inputs, variable, &KernelDesc::Input::variable) - desc_.inputs.begin();
  }

  Sampling sampling_of(const TextureCall& read) const {
    if (!read.sampler) return {};
    return std::ranges::find(desc_.samplers, read.sampler, &SamplerBinding::variable)->sampling;
  }

  const KernelDesc& desc_;
  std::vector<Substitution> parts_;  ///< Fits the shared parts to each input.
  std::unordered_set<const Expr*> own_reads_;
  std::unordered_set<const Expr*> own_conversions_;
  std::unordered_map<const Expr*, double> nearby_reads_;
};

}  // namespace

LoweredReads lower_reads(const FunctionRef& entry, const KernelDesc& desc, const VariableRef& extent, bool aligned) {
  return ReadLowering(entry, desc, extent, aligned).result;
}

}  // namespace lacquer::graph
