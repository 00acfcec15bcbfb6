#include "graph/kernel.h"

#include <algorithm>
#include <atomic>

#include "base/failure.h"
#include "graph/lower_reads.h"
#include "graph/parts.h"
#include "shader/ir/build.h"
#include "shader/ir/builtin.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/transform/transforms.h"

namespace lacquer::graph {
namespace {

using namespace ir;

std::atomic<std::uint64_t> kernels_made = 0;

Kernel::Kind kind_of(const FunctionRef& entry) {
  if (entry->stage == Stage::compute) return Kernel::Kind::compute;
  bool looks_around = false;
  for (const FunctionRef& function : reach(entry).functions) {
    for_each_expr(function->body, [&](const Expr& expr) {
      const auto family = expr.op == Op::builtin ? expr.builtin().family : Builtin::Family::arithmetic;
      looks_around |= family == Builtin::Family::derivative || family == Builtin::Family::subgroup;
    });
  }
  return looks_around ? Kernel::Kind::fragment : Kernel::Kind::pixel;
}

bool has_branches(const FunctionRef& entry) {
  bool found = false;
  for (const FunctionRef& function : reach(entry).functions)
    for_each_stmt(function->body,
                  [&](const Stmt& stmt) { found |= stmt.as<If>() || stmt.as<Switch>() || stmt.as<Loop>(); });
  return found;
}

/// Drivers write out an array's every element, so a large one compiles as slowly as much code.
std::size_t scalars_in_variables(const FunctionRef& function) {
  const Reach used = reach(function);
  std::size_t count = 0;
  for (const VariableRef& global : used.globals)
    if (global->space == AddressSpace::private_) count += scalar_count(global->type);
  for (const FunctionRef& each : used.functions) {
    for_each_stmt(each->body, [&](const Stmt& stmt) {
      const auto* declare = stmt.as<Declare>();
      if (declare && declare->variable->type.is(Type::Kind::array)) count += scalar_count(declare->variable->type);
    });
  }
  return count;
}

/// Turns a fragment entry point into a function of the pixel.
class Wrapper {
 public:
  Wrapper(const KernelDesc& desc, Kernel& kernel)
      : desc_(desc), kernel_(kernel), pixel_(part("texel")->parameters[0]), color_type_(part("texel")->result) {
    parts_.replace(placeholder("extent"), use(kernel.extent));
  }

  FunctionRef wrap() {
    const bool aligned = kernel_.kind == Kernel::Kind::pixel;  // Derivatives also run for pixels outside the image.
    const VariableRef discarded = make_private("discarded", scalar_type(Scalar::boolean));
    const FunctionRef lowered = lower_discard(desc_.entry, discarded, !aligned);
    const bool discards = lowered != desc_.entry;
    auto [entry, inputs, own, own_pixel, keeps_alpha] = lower_reads(lowered, desc_, kernel_.extent, aligned);
    kernel_.inputs = std::move(inputs);

    ExprRef color = call_entry(entry);
    ExprRef base = construct(color_type_);
    if (desc_.base && (discards || desc_.fade)) base = aligned ? read_own(*desc_.base, own) : read_clamped(*desc_.base);

    Block body = reset_privates(entry, own, own_pixel);
    std::vector parameters{pixel_};
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Kernel::Input& input = kernel_.inputs[i];
      if (!kernel_.carried && input.reads.only_own()) {
        kernel_.carried = i;
        parameters.push_back(make_variable({.kind = Variable::Kind::parameter, .name = "given", .type = color_type_}));
      }
      if (input.reads.own)
        body.push_back(
            {Assign{use(own[i]), kernel_.carried == i ? use(parameters[1]) : call(input.texel, {use(pixel_)})}});
    }
    kernel_.keeps_alpha = keeps_alpha && kernel_.carried && !discards && !desc_.fade;
    if (discards) color = call("select", color_type_, {let(body, "color", color), base, use(discarded)});
    if (desc_.fade) {
      kernel_.weight = make_variable({.kind = Variable::Kind::global,
                                      .name = "weight",
                                      .type = scalar_type(Scalar::f32),
                                      .space = AddressSpace::uniform});
      const FunctionRef fade = part(desc_.fade == AlphaMode::straight ? "fade_straight" : "fade_premultiplied");
      color = call(fade, {base, color, use(kernel_.weight)});
    }
    body.push_back({Return{color}});
    return make_function({.name = desc_.name + "_at",
                          .parameters = std::move(parameters),
                          .result = color_type_,
                          .body = std::move(body)});
  }

 private:
  /// The kernel may run many times in one invocation, and each run must start as a new invocation would.
  Block reset_privates(const FunctionRef& entry, const std::vector<VariableRef>& own,
                       const VariableRef& own_pixel) const {
    Block resets;
    for (const VariableRef& global : reach(entry).globals) {
      if (global->space != AddressSpace::private_ || std::ranges::contains(own, global)) continue;
      const ExprRef first = global == own_pixel ? use(pixel_) : global->initializer;
      resets.push_back({Assign{use(global), first ? first : construct(global->type)}});
    }
    return resets;
  }

  ExprRef read_own(std::size_t input, const std::vector<VariableRef>& own) {
    kernel_.inputs[input].reads.own = true;
    return use(own[input]);
  }

  ExprRef read_clamped(std::size_t input) {
    kernel_.inputs[input].reads.texels += {.runs = 1, .copies = 1};
    return call(kernel_.inputs[input].load, {use(pixel_)});
  }

  ExprRef call_entry(const FunctionRef& entry) {
    Function plain = *entry;
    plain.name = desc_.name;
    plain.stage = Stage::none;
    plain.result_interface = {};
    std::vector<ExprRef> args;
    Substitution parameters;
    for (VariableRef& parameter : plain.parameters) {
      args.push_back(input(parameter->type, parameter->interface, parameter->where));
      Variable bare = *parameter;
      bare.interface = {};
      const VariableRef with_attributes = std::exchange(parameter, make_variable(std::move(bare)));
      parameters.replace(with_attributes, use(parameter));
    }
    parameters.block(plain.body);

    ExprRef result = call(make_function(std::move(plain)), std::move(args));
    const Interface* interface = &entry->result_interface;
    if (const StructRef& outputs = entry->result.structure; outputs && outputs->members.size() == 1) {
      interface = &outputs->members[0].interface;
      result = member(result, 0);
    }
    if (result->type != color_type_ || interface->location != 0)
      fail(Code::contract, entry->where, fmt::format("'{}' must return one colour", entry->name),
           "give it the result `-> @location(0) vec4<f32>`");
    return result;
  }

  ExprRef input(const Type& type, const Interface& interface, const Location& where) {
    if (type.structure) {
      std::vector<ExprRef> members;
      for (const Member& each : type.structure->members)
        members.push_back(input(each.type, each.interface, each.where));
      return construct(type, std::move(members));
    }
    if (interface.builtin == "position") return call(part("position_of"), {use(pixel_)});
    if (interface.builtin == "front_facing") return constant(type, true);
    if (interface.builtin == "sample_index") return construct(type);
    if (interface.location == 0 && type == part("uv_of")->result)
      return call(parts_.function(part("uv_of")), {use(pixel_)});
    fail(Code::contract, where, "a full-screen pass has no such input",
         "it has `@builtin(position) vec4<f32>`, and the UV as `@location(0) vec2<f32>`");
  }

  const KernelDesc& desc_;
  Kernel& kernel_;
  VariableRef pixel_;
  Type color_type_;
  Substitution parts_;
};

}  // namespace

FunctionRef prepare(const FunctionRef& entry) {
  if (estimate_work(entry).code_size > max_code_size)
    fail(Code::limit, entry->where,
         fmt::format("'{}' has over {} expressions once its calls are inlined", entry->name, max_code_size),
         "use a loop in place of repeated calls");
  // Overrides come first, since they can decide branches. Dead code goes last, when each read names its texture.
  return remove_dead_code(bind_handle_parameters(resolve_overrides(entry)));
}

KernelRef make_kernel(const KernelDesc& desc) {
  Kernel kernel{.id = ++kernels_made,
                .name = desc.name,
                .kind = kind_of(desc.entry),
                .work = estimate_work(desc.entry),
                .extent = make_variable(*placeholder("extent")),
                .output = desc.output};
  if (kernel.kind == Kernel::Kind::compute) {
    LoweredReads lowered = lower_reads(desc.entry, desc, kernel.extent, false);
    kernel.function = zero_workgroup_memory(lowered.entry);
    kernel.inputs = std::move(lowered.inputs);
  } else {
    kernel.function = Wrapper(desc, kernel).wrap();
  }

  const auto reads_around = [](const Kernel::Input& input) { return input.reads.any() && !input.reads.only_own(); };
  kernel.branches = std::ranges::any_of(kernel.inputs, reads_around) && has_branches(desc.entry);
  kernel.function = unroll_loops(kernel.function);
  kernel.work.code_size = estimate_work(kernel.function).code_size + scalars_in_variables(kernel.function);

  for (const VariableRef& global : reach(kernel.function).globals) {
    if (global == desc.settings) kernel.settings = global;
    if (global->space == AddressSpace::private_) kernel.privates.push_back(global);
    const auto sampler = std::ranges::find(desc.samplers, global, &SamplerBinding::variable);
    if (sampler != desc.samplers.end()) kernel.samplers.push_back(*sampler);
  }
  return std::make_shared<const Kernel>(std::move(kernel));
}

}  // namespace lacquer::graph
