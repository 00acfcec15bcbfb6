#include "graph/program.h"

#include <algorithm>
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

ExprRef integer(std::int64_t value) { return constant(scalar_type(Scalar::i32), value); }

class Assembler {
 public:
  explicit Assembler(const Program& program) : program_(program), slots_(program.steps.size()) {}

  Assembly run() {
    lay_out_uniforms();
    fit_parts_to_tiling();
    output_parts_.replace(placeholder("extent"), member(uniforms_, slots_.back().extent));
    if (!program_.packs_halves_quickly)
      output_parts_.replace(part("to_half"), output_parts_.function(part("to_half_by_arithmetic")));
    for (std::uint32_t step = 0; step < program_.steps.size(); ++step) instances_.push_back(instantiate(step));
    result_.wgsl = wgsl::write({.functions = entry_points()});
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

  struct Instance {
    FunctionRef function;
    std::vector<FunctionRef> texels;  ///< For each input.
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

  void fit_parts_to_tiling() {
    const auto tiled = std::ranges::find_if(program_.steps, &Program::Step::tiled);
    if (tiled != program_.steps.end()) tiled_ = tiled - program_.steps.begin();
    const auto [width, height, rows, touching] = program_.tiling;
    const std::uint32_t apron = tiled_ ? *tiled->kernel->inputs[0].reads.reach : 0;
    for (const auto& [name, value] : {std::pair{"group_width", width},
                                      {"group_height", height},
                                      {"column_height", rows},
                                      {"row_stride", touching ? 1 : height},
                                      {"column_stride", touching ? rows : 1},
                                      {"apron", apron}})
      output_parts_.replace(placeholder(name), integer(value));
    Variable tile = *placeholder("tile");
    tile_texels_ = tile.type.count = (width + 2 * apron) * (height * rows + 2 * apron);
    output_parts_.replace(placeholder("tile"), use(make_variable(std::move(tile))));
  }

  ExprRef call_part(std::string_view name, std::vector<ExprRef> args) {
    return call(output_parts_.function(part(name)), std::move(args));
  }

  ExprRef bind(Variable variable, const Binding& binding) {
    result_.bindings.push_back(binding);
    variable.binding = BindingPoint{0, static_cast<std::uint32_t>(result_.bindings.size())};
    return use(make_variable(std::move(variable)));
  }

  Instance instantiate(std::uint32_t step) {
    const auto& [kernel, fused, rounding, tiled] = program_.steps[step];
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
      if (fused[i] && kernel->carried != i) fill.replace(input.texel, as_texel(*fused[i]));
      if (!fused[i] && input.reads.any()) bind_input(input, {.step = step, .input = i}, fill);
    }
    std::vector<FunctionRef> texels;
    texels.reserve(kernel->inputs.size());
    for (const Kernel::Input& input : kernel->inputs) texels.push_back(fill.function(input.texel));
    if (tiled) {
      const FunctionRef from_tile = output_parts_.function(part("tile_texel"));
      fill.replace(kernel->inputs[0].texel, from_tile).replace(kernel->inputs[0].load, from_tile);
    }
    return {fill.function(kernel->function), std::move(texels)};
  }

  /// Appends the code for a step's colour at each of the pixels. Along carried inputs it goes step by step, and not
  /// pixel by pixel, so that independent work lies side by side and hides its latency.
  std::vector<ExprRef> evaluate(std::uint32_t step, const std::vector<ExprRef>& pixels, Block& body) {
    const auto& [kernel, fused, rounding, tiled] = program_.steps[step];
    const auto colors = kernel->carried ? evaluate_input(step, *kernel->carried, pixels, body) : std::vector<ExprRef>();
    std::vector<ExprRef> results;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const ExprRef color =
          call(instances_[step].function, kernel->carried ? std::vector{pixels[i], colors[i]} : std::vector{pixels[i]});
      results.push_back(let(body, "color", round(color, rounding)));
    }
    return results;
  }

  std::vector<ExprRef> evaluate_input(std::uint32_t step, std::size_t input, const std::vector<ExprRef>& pixels,
                                      Block& body) {
    if (const auto producer = program_.steps[step].fused[input]) return evaluate(*producer, pixels, body);
    const FunctionRef& texel = instances_[step].texels[input];
    std::vector<ExprRef> colors;
    colors.reserve(pixels.size());
    for (const ExprRef& pixel : pixels) colors.push_back(let(body, "color", call(texel, {pixel})));
    return colors;
  }

  ExprRef round(const ExprRef& color, Program::Rounding rounding) {
    if (rounding == Program::Rounding::none) return color;
    return call_part(rounding == Program::Rounding::all ? "to_half" : "color_to_half", {color});
  }

  /// A function to stand for a `texel`.
  FunctionRef as_texel(std::uint32_t step) {
    Function texel = *part("texel");
    texel.name = "up_to_" + program_.steps[step].kernel->name;
    texel.body.clear();
    const ExprRef color = evaluate(step, {use(texel.parameters[0])}, texel.body)[0];
    texel.body.push_back({Return{color}});
    return make_function(std::move(texel));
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

  std::vector<FunctionRef> entry_points() {
    const auto last = static_cast<std::uint32_t>(instances_.size() - 1);
    if (instances_[last].function->stage == Stage::compute) return {own_compute_entry(*instances_[last].function)};
    if (program_.form == PassForm::compute) return {compute_entry(last)};
    return {part("vertex"), output_parts_.replace(part("texel"), as_texel(last)).function(part("fragment"))};
  }

  FunctionRef own_compute_entry(Function entry) {
    entry.name = "compute";
    for (std::size_t axis = 0; axis < std::min<std::size_t>(2, entry.workgroup_size.size()); ++axis)
      result_.pixels_per_group[axis] = std::get<std::int64_t>(entry.workgroup_size[axis]->constant().scalars[0]);
    return make_function(std::move(entry));
  }

  FunctionRef compute_entry(std::uint32_t last) {
    const auto [width, height, rows, touching] = program_.tiling;
    result_.pixels_per_group = {width, height * rows};
    output_parts_.replace(placeholder("output"), bind_output(*placeholder("output")));

    Function column = *part("write_column");
    const ExprRef top = use(column.parameters[0]);
    std::vector<ExprRef> pixels(rows);
    for (std::uint32_t i = 0; i < rows; ++i)
      pixels[i] = let(column.body, "pixel",
                      call_part(touching ? "pixel_in_column" : "inner_pixel_in_column", {top, integer(i)}));
    const std::vector<ExprRef> colors = evaluate(last, pixels, column.body);
    for (std::uint32_t i = 0; i < rows; ++i)
      column.body.push_back({Evaluate{call_part("write_pixel", {top, integer(i), colors[i]})}});
    if (tiled_) output_parts_.replace(part("prepare_group"), fill_tile(*tiled_));
    return output_parts_.replace(part("write_column"), make_function(std::move(column))).function(part("compute"));
  }

  /// Each invocation makes its share of the texels side by side, so that it waits for memory only once.
  FunctionRef fill_tile(std::uint32_t step) {
    Function fill = *part("prepare_group");
    fill.name = "fill_tile";
    const ExprRef corner = use(fill.parameters[0]);
    const ExprRef invocation = use(fill.parameters[1]);
    std::vector<ExprRef> places;
    std::vector<ExprRef> pixels;
    fill.body.push_back({Evaluate{call_part("place_tile", {corner})}});
    const std::uint32_t invocations = program_.tiling.group_width * program_.tiling.group_height;
    for (std::uint32_t round = 0; round * invocations < tile_texels_; ++round) {
      places.push_back(let(fill.body, "place", call_part("place_in_tile", {invocation, integer(round)})));
      pixels.push_back(let(fill.body, "pixel", call_part("pixel_at_place", {places.back()})));
    }
    for (const auto& [place, color] : std::views::zip(places, evaluate_input(step, 0, pixels, fill.body)))
      fill.body.push_back({Evaluate{call_part("put_in_tile", {place, color})}});
    fill.body.push_back({Evaluate{call("workgroupBarrier", {}, {})}});
    return make_function(std::move(fill));
  }

  const Program& program_;
  std::vector<Slots> slots_;
  std::vector<Instance> instances_;
  std::optional<std::uint32_t> tiled_;  ///< The step that reads from a tile.
  std::uint32_t tile_texels_ = 0;
  ExprRef uniforms_;
  Substitution output_parts_;  ///< Fits the shared parts to the image that the pass writes.
  std::map<Sampling, ExprRef> samplers_;
  Assembly result_;
};

}  // namespace

std::vector<std::uint64_t> Program::key() const {
  std::vector<std::uint64_t> words{format, form == PassForm::compute ? tiling.column_height : 0};
  for (const Step& step : steps) {
    words.push_back(step.kernel->id << 3 | std::uint64_t{step.tiled} << 2 | std::to_underlying(step.rounding));
    for (const auto& producer : step.fused) words.push_back(producer ? *producer + 1 : 0);
  }
  return words;
}

Assembly assemble(const Program& program) { return Assembler(program).run(); }

}  // namespace lacquer::graph
