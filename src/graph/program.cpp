#include "graph/program.h"

#include <map>
#include <ranges>

#include "gpu/format.h"
#include "graph/parts.h"
#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/wgsl/writer.h"

namespace lacquer::graph {
namespace {

using namespace ir;
using Binding = Assembly::Binding;
using Uniform = Assembly::Uniform;

class Assembler {
 public:
  explicit Assembler(const Program& program) : program_(program), slots_(program.steps.size()) {}

  Assembly run() {
    lay_out_uniforms();
    std::vector<FunctionRef> made;
    for (std::uint32_t step = 0; step < program_.steps.size(); ++step) made.push_back(instantiate(step, made));
    result_.wgsl = wgsl::write({.functions = entry_points(made.back())});
    return std::move(result_);
  }

 private:
  /// The members of the uniform struct that a step uses.
  struct Slots {
    std::uint32_t extent = 0;
    std::vector<std::uint32_t> input_extents;
    std::uint32_t settings = 0;
    std::uint32_t weight = 0;
  };

  /// Images that are known to be of one size share one extent, so that the driver sees the same values.
  void lay_out_uniforms() {
    std::vector<Member> members;
    const auto add = [&](Uniform uniform, std::string name, const Type& type) {
      result_.uniforms.push_back(uniform);
      name += std::to_string(members.size());
      members.push_back({.name = std::move(name), .type = type, .align = 16});
      return static_cast<std::uint32_t>(members.size() - 1);
    };
    const Type& extent = placeholder("extent")->type;
    const auto last = static_cast<std::uint32_t>(program_.steps.size() - 1);
    slots_[last].extent = add({Uniform::Kind::output_extent, last}, "extent_", extent);
    for (const std::uint32_t step : std::views::iota(0u, last + 1) | std::views::reverse) {
      const Kernel& kernel = *program_.steps[step].kernel;
      Slots& slots = slots_[step];
      for (std::uint32_t input = 0; input < kernel.inputs.size(); ++input) {
        const bool shared = kernel.inputs[input].same_size;
        slots.input_extents.push_back(shared ? slots.extent
                                             : add({Uniform::Kind::input_extent, step, input}, "extent_", extent));
        if (const auto producer = program_.steps[step].fused[input])
          slots_[*producer].extent = slots.input_extents.back();
      }
      if (kernel.settings)
        slots.settings = add({Uniform::Kind::settings, step}, kernel.name + "_", kernel.settings->type);
      if (kernel.weight) slots.weight = add({Uniform::Kind::weight, step}, "weight_", kernel.weight->type);
    }

    const StructRef layout = make_struct("Uniforms", std::move(members));
    for (std::size_t i = 0; i < layout->members.size(); ++i) result_.uniforms[i].offset = layout->members[i].offset;
    result_.uniform_bytes = layout->size;
    Variable uniforms = *placeholder("extent");
    uniforms.name = "uniforms";
    uniforms.type = struct_type(layout);
    uniforms_ = use(make_variable(std::move(uniforms)));
  }

  ExprRef bind(Variable variable, const Binding& binding) {
    result_.bindings.push_back(binding);
    variable.binding = BindingPoint{0, static_cast<std::uint32_t>(result_.bindings.size())};
    return use(make_variable(std::move(variable)));
  }

  FunctionRef instantiate(std::uint32_t step, const std::vector<FunctionRef>& earlier) {
    const auto& [kernel, fused, round] = program_.steps[step];
    const Slots& slots = slots_[step];
    Substitution fill;
    fill.replace(kernel->extent, member(uniforms_, slots.extent));
    if (kernel->settings) fill.replace(kernel->settings, member(uniforms_, slots.settings));
    if (kernel->weight) fill.replace(kernel->weight, member(uniforms_, slots.weight));
    for (const VariableRef& variable : kernel->privates) fill.replace(variable, use(make_variable(*variable)));
    for (const auto& [variable, sampling] : kernel->samplers) {
      if (!samplers_.contains(sampling))
        samplers_[sampling] = bind(*variable, {.kind = Binding::Kind::sampler, .sampling = sampling});
      fill.replace(variable, samplers_[sampling]);
    }
    if (kernel->output) fill.replace(kernel->output, bind_output(*kernel->output));

    for (std::uint32_t i = 0; i < kernel->inputs.size(); ++i) {
      const Kernel::Input& input = kernel->inputs[i];
      fill.replace(input.extent, member(uniforms_, slots.input_extents[i]));
      if (fused[i])
        fill.replace(input.texel, earlier[*fused[i]]);
      else if (input.reads.any())
        bind_input(input, {.step = step, .input = i}, fill);
    }
    const FunctionRef function = fill.function(kernel->function);
    if (!round) return function;
    Function rounded = *Substitution().replace(part("texel"), function).function(part("rounded_texel"));
    rounded.name = kernel->name + "_rounded";
    return make_function(std::move(rounded));
  }

  void bind_input(const Kernel::Input& input, Binding binding, Substitution& fill) {
    Variable variable = input.resource ? *input.resource : *placeholder("image");
    const bool is_buffer = variable.space == AddressSpace::storage;
    binding.kind = is_buffer        ? Binding::Kind::buffer
                   : input.filtered ? Binding::Kind::filtered_texture
                                    : Binding::Kind::texture;
    const ExprRef bound = bind(std::move(variable), binding);
    if (input.resource) fill.replace(input.resource, bound);
    if (!is_buffer)
      fill.replace(input.texel, Substitution().replace(placeholder("image"), bound).function(part("stored_texel")));
  }

  ExprRef bind_output(Variable variable) {
    if (variable.space == AddressSpace::storage) return bind(std::move(variable), {Binding::Kind::output_buffer});
    variable.type.texture.format = gpu::format_info(program_.format).name;
    return bind(std::move(variable), {Binding::Kind::output_texture});
  }

  std::vector<FunctionRef> entry_points(const FunctionRef& last) {
    if (last->stage == Stage::compute) {
      Function entry = *last;
      entry.name = "compute";
      for (std::size_t axis = 0; axis < std::min<std::size_t>(2, entry.workgroup_size.size()); ++axis)
        result_.pixels_per_group[axis] = std::get<std::int64_t>(entry.workgroup_size[axis]->constant().scalars[0]);
      return {make_function(std::move(entry))};
    }
    Substitution fill;
    fill.replace(part("texel"), last).replace(placeholder("extent"), member(uniforms_, slots_.back().extent));
    if (program_.form == PassForm::fragment) return {part("vertex"), fill.function(part("fragment"))};

    const auto [width, height, column] = program_.tiling;
    const auto set = [&](std::string_view name, std::int64_t value) {
      fill.replace(placeholder(name), constant(placeholder(name)->type, value));
    };
    set("group_width", width);
    set("group_height", height);
    set("column_height", column);
    fill.replace(placeholder("output"), bind_output(*placeholder("output")));
    // Calls and not a loop: wgpu guards every loop with a counter.
    Function write_column = *part("write_column");
    for (std::int64_t row = 0; row < column; ++row) {
      std::vector args{use(write_column.parameters[0]), constant(scalar_type(Scalar::i32), row)};
      write_column.body.push_back({Evaluate{call(fill.function(part("write_pixel")), std::move(args))}});
    }
    result_.pixels_per_group = {width, height * column};
    return {fill.replace(part("write_column"), make_function(std::move(write_column))).function(part("compute"))};
  }

  const Program& program_;
  std::vector<Slots> slots_;
  ExprRef uniforms_;
  std::map<Sampling, ExprRef> samplers_;
  Assembly result_;
};

}  // namespace

std::vector<std::uint64_t> Program::key() const {
  std::vector<std::uint64_t> words{format, form == PassForm::compute ? tiling.column_height : 0};
  for (const Step& step : steps) {
    words.push_back(step.kernel->id << 1 | step.round);
    for (const auto& producer : step.fused) words.push_back(producer ? *producer + 1 : 0);
  }
  return words;
}

Assembly assemble(const Program& program) { return Assembler(program).run(); }

}  // namespace lacquer::graph
