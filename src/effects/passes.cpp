#include "effects/passes.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "effects/filter_shader.h"
#include "effects/scene_inputs.h"
#include "graph/conversions.h"
#include "shader/ir/interpret.h"
#include "shader/ir/walk.h"

namespace lacquer {
namespace {

using ir::Type;
using ir::VariableRef;

constexpr std::size_t max_textures = 12;
constexpr std::size_t max_buffers = 4;
constexpr std::uint32_t max_buffer_bytes = 128 << 20;
constexpr std::string_view history_prefix = "previous.";
constexpr const char* contract_hint =
    "in @group(0), binding 0 is the source texture_2d<f32>, 1 its sampler and 2 the settings uniform";

bool is_image(const Type& type) {
  return type.is(Type::Kind::texture) && type.texture == ir::TextureType{} && type.scalar == ir::Scalar::f32;
}

bool is_buffer(const ir::Variable& variable) { return variable.space == ir::AddressSpace::storage; }

bool is_written(const ir::Variable& variable) {
  return is_buffer(variable)
             ? variable.access != ir::Access::read
             : variable.type.is(Type::Kind::texture) && variable.type.texture.kind == ir::TextureType::Kind::storage;
}

template <class Declaration>
std::vector<std::string> names_of(const std::vector<Declaration>& declarations) {
  std::vector<std::string> names;
  names.reserve(declarations.size());
  for (const Declaration& each : declarations) names.push_back(each->name);
  return names;
}

/// The module's own globals, and the imported ones that it uses.
std::vector<VariableRef> all_globals(const ir::Module& module) {
  std::vector<VariableRef> globals = module.globals;
  globals.append_range(ir::reach(module.functions).globals);
  return globals;
}

class Builder {
 public:
  Builder(ir::Module module, const VariableRef& settings, const Declarations& declared)
      : module_(std::move(module)), declared_(declared), globals_(names_of(all_globals(module_))) {
    program_.settings = settings;
    program_.filter = declared.filter;
    program_.settings_bytes = settings ? ir::size_of(settings->type) : 0;
    program_.view_offset = join_view_to_settings(module_, program_.settings);
    program_.reads_scene = program_.view_offset.has_value();
    program_.wants_jitter = declared.wants_jitter;
    for (const auto& sampler : declared.samplers) check_global(sampler.name);
  }

  EffectProgram run() {
    // Sizes and formats come first, since a pass may read the history of a later one.
    const auto wants_last_input = [](const Declarations::Pass& pass) {
      return std::ranges::any_of(pass.bindings,
                                 [](const auto& binding) { return binding.value.text() == "previous.input"; });
    };
    if (std::ranges::any_of(declared_.passes, wants_last_input))
      program_.passes.push_back(
          {.name = "input", .kernel = graph::conversion_kernel(graph::Conversion::copy), .inputs = {{}}});
    const std::size_t first = program_.passes.size();
    for (const Declarations::Pass& pass : declared_.passes) program_.passes.push_back(outline(pass));
    for (current_ = first; current_ < program_.passes.size(); ++current_) build(declared_.passes[current_ - first]);

    for (std::size_t i = first; i < program_.passes.size(); ++i) {
      const EffectPass& pass = program_.passes[i];
      if (pass.buffer_bytes > 0 && (pass.remembered || pass.when || pass.name == "output"))
        fail(Code::contract, declared_.passes[i - first].where,
             "a pass that writes a buffer cannot be skipped, remembered or the output");
      if (pass.remembered && pass.when)
        fail(Code::contract, declared_.passes[i - first].where, "a pass that the next frame reads cannot have 'when'");
    }
    return std::move(program_);
  }

 private:
  void check_global(const Location& name) const {
    if (!std::ranges::contains(globals_, name.text()))
      fail(Code::unknown_name, name, fmt::format("the shader has no variable '{}'", name.text()),
           suggest(name.text(), globals_));
  }

  ir::FunctionRef function_named(std::string_view name, const Location& where) const {
    if (ir::FunctionRef found = module_.function(name)) return found;
    fail(Code::unknown_name, where, fmt::format("the shader has no function '{}'", name),
         suggest(name, names_of(module_.functions)));
  }

  /// One that Lacquer calls on the CPU, with the input's size.
  ir::FunctionRef planning_function(const Location& name, const Type& result) const {
    const ir::FunctionRef function = function_named(name.text(), name);
    if (function->result != result || function->parameters.size() != 1 ||
        function->parameters[0]->type != ir::vector_type(ir::Scalar::f32, 2))
      fail(
          Code::contract, function->where,
          fmt::format("'{}' must take the input's size as a vec2<f32>, and return {}", name.text(), to_string(result)));
    ir::check_interpretable(function, program_.settings);
    return function;
  }

  EffectPass outline(const Declarations::Pass& declared) const {
    EffectPass pass{
        .name = declared.name, .size = {.scale = declared.scale}, .full_precision = declared.full_precision};
    if (declared.size) {
      pass.size.fixed = parse_size(declared.size->text()).value_or(Size{});
      if (pass.size.fixed == Size{})
        pass.size.function = planning_function(*declared.size, ir::vector_type(ir::Scalar::f32, 2));
      if (std::max(pass.size.fixed.width, pass.size.fixed.height) > max_image_side)
        fail(Code::limit, *declared.size, fmt::format("an image can have {} pixels a side", max_image_side));
    }
    if (declared.when) pass.when = planning_function(*declared.when, ir::scalar_type(ir::Scalar::boolean));
    if (pass.name == "output" && pass.size != SizeRule{})
      fail(Code::contract, declared.where, "the output has the size of the input");
    return pass;
  }

  /// What a name on a `@pass` line stands for, if anything.
  std::optional<PassInput> find_input(std::string_view name) {
    if (name == "input") return PassInput{};
    if (const auto input = scene_input(name)) return input;
    const bool previous = name.starts_with(history_prefix);
    const auto pass =
        std::ranges::find(program_.passes, name.substr(previous ? history_prefix.size() : 0), &EffectPass::name);
    if (const std::size_t index = pass - program_.passes.begin();
        index < (previous ? program_.passes.size() : current_)) {
      pass->remembered |= previous;
      return PassInput{previous ? PassInput::Kind::previous : PassInput::Kind::pass, index};
    }
    for (const Declarations::Image& image : declared_.images) {
      if (image.name.text() != name) continue;
      const std::vector<Param>& params = declared_.effect.params;
      const auto index = static_cast<std::size_t>(std::ranges::find(params, name, &Param::name) - params.begin());
      return PassInput{image.data ? PassInput::Kind::data : PassInput::Kind::image, index};
    }
    return std::nullopt;
  }

  PassInput input_of(const ir::Variable& variable, const Declarations::Pass& declared) {
    for (const Annotation::Option& binding : declared.bindings) {
      if (binding.key.text() != variable.name) continue;
      if (const auto input = find_input(binding.value.text())) return *input;
      fail(Code::unknown_name, binding.value, fmt::format("there is no image '{}' here", binding.value.text()),
           binding.value.text().starts_with("scene.")
               ? suggest(binding.value.text(), scene_input_names())
               : "name 'input', an earlier pass, an @image, scene.NAME, or previous.NAME for a pass's last frame");
    }
    if (const auto input = filter_input(variable, declared_)) return *input;
    if (variable.binding == source_binding) return {};
    if (const auto input = find_input(variable.name)) return *input;
    if (const auto input = scene_input(variable)) return *input;
    fail(Code::contract, variable.where, fmt::format("nothing is bound to '{}'", variable.name),
         fmt::format("{}; for a file, add `// @image {}`", contract_hint, variable.name));
  }

  /// What holds for an input in every frame, even one in which it is a pass that is skipped.
  graph::KernelDesc::Input describe(const VariableRef& variable, PassInput input) const {
    const SizeRule& own_size = program_.passes[current_].size;
    if (input.kind < PassInput::Kind::pass) return {variable, own_size == SizeRule{}};
    // A scene's texture may be a stand-in of one pixel, or hold depth, which no sampler filters.
    if (input.kind >= PassInput::Kind::image) return {variable, false, input.kind != PassInput::Kind::scene};
    const EffectPass& pass = program_.passes[input.index];
    const auto skipped =
        pass.when && input.kind == PassInput::Kind::pass ? describe(variable, pass.source) : graph::KernelDesc::Input{};
    return {variable, skipped.same_size && pass.size == own_size, skipped.filterable && !pass.full_precision};
  }

  void bind_input(const VariableRef& variable, const Declarations::Pass& declared, graph::KernelDesc& desc) {
    const PassInput input = input_of(*variable, declared);
    const std::uint32_t bytes = input.kind == PassInput::Kind::pass ? program_.passes[input.index].buffer_bytes : 0;
    if (is_buffer(*variable) ? ir::size_of(variable->type) > bytes : bytes > 0)
      fail(Code::contract, variable->where,
           fmt::format("'{}' is bound to {}", variable->name,
                       bytes > 0 ? fmt::format("a buffer of {} bytes", bytes) : "an image"));
    program_.reads_scene |= input.kind == PassInput::Kind::scene;
    program_.passes[current_].inputs.push_back(input);
    desc.inputs.push_back(describe(variable, input));

    const auto alike = [&](const graph::KernelDesc::Input& each) {
      return is_buffer(*each.variable) == is_buffer(*variable);
    };
    if (std::cmp_greater(std::ranges::count_if(desc.inputs, alike), is_buffer(*variable) ? max_buffers : max_textures))
      fail(Code::limit, variable->where,
           fmt::format("a pass can read {} textures and {} buffers", max_textures, max_buffers));
  }

  void bind_output(const VariableRef& variable, graph::KernelDesc& desc) {
    if (desc.entry->stage != ir::Stage::compute || desc.output)
      fail(Code::contract, variable->where, fmt::format("'{}' cannot write '{}'", desc.entry->name, variable->name),
           "only a compute pass writes a buffer or a storage texture, and only one");
    desc.output = variable;
    const Type& type = variable->type;
    if (is_buffer(*variable)) {
      if (ir::size_of(type) > max_buffer_bytes)
        fail(Code::limit, variable->where, fmt::format("a buffer can have {} bytes", max_buffer_bytes));
      if (type.is(Type::Kind::array) && type.count == 0)
        fail(Code::contract, variable->where, "the array needs a size");
      program_.passes[current_].buffer_bytes = (ir::size_of(type) + 3) / 4 * 4;
    } else if (type.access != ir::Access::write ||
               type.texture != ir::TextureType{.kind = type.texture.kind, .format = "rgba16float"}) {
      fail(Code::contract, variable->where,
           fmt::format("'{}' must be a texture_storage_2d<rgba16float, write>", variable->name));
    }
  }

  graph::Sampling sampling_of(const ir::Variable& variable) const {
    for (const auto& sampler : declared_.samplers)
      if (sampler.name.text() == variable.name) return sampler.sampling;
    return declared_.sampling;
  }

  void build(const Declarations::Pass& declared) {
    EffectPass& pass = program_.passes[current_];
    const ir::FunctionRef entry = function_named(declared.entry, declared.where);
    if (entry->stage != ir::Stage::fragment && entry->stage != ir::Stage::compute)
      fail(Code::contract, entry->where, fmt::format("'{}' must be a @fragment entry point", entry->name));
    for (const Annotation::Option& binding : declared.bindings) check_global(binding.key);

    const bool is_last = pass.name == "output";
    graph::KernelDesc desc{.name = is_last ? declared_.effect.name : declared_.effect.name + "." + pass.name,
                           .entry = graph::prepare(entry),
                           .settings = program_.settings};
    for (const VariableRef& global : all_globals(module_))
      if (global->binding == source_binding) pass.source = input_of(*global, declared);
    for (const VariableRef& global : ir::reach(desc.entry).globals) {
      if (!global->binding || global == program_.settings) continue;
      if (global->type.is(Type::Kind::sampler))
        desc.samplers.push_back({global, sampling_of(*global)});
      else if (is_written(*global))
        bind_output(global, desc);
      else if (is_buffer(*global) || is_image(global->type))
        bind_input(global, declared, desc);
      else
        fail(Code::contract, global->where, fmt::format("an effect cannot be given '{}'", global->name), contract_hint);
    }
    if (entry->stage == ir::Stage::compute && !desc.output)
      fail(Code::contract, entry->where, fmt::format("'{}' writes no buffer and no storage texture", entry->name));
    if (pass.when && pass.source.kind == PassInput::Kind::pass && program_.passes[pass.source.index].buffer_bytes > 0)
      fail(Code::contract, declared.where, "binding 0 must be an image");

    if (is_last) {
      pass.source = {};
      add_fade(pass, desc);
    }
    pass.kernel = graph::make_kernel(desc);
  }

  void add_fade(EffectPass& pass, graph::KernelDesc& desc) {
    graph::KernelDesc faded;
    if (desc.output) {
      faded = graph::fade_desc(declared_.effect.encoding.alpha);
      faded.name = desc.name + ".weight";
    } else {
      desc.base = std::ranges::find(pass.inputs, PassInput{}) - pass.inputs.begin();
      if (desc.base == pass.inputs.size()) {
        pass.inputs.emplace_back();
        desc.inputs.emplace_back();
      }
      faded = desc;
    }
    faded.fade = declared_.effect.encoding.alpha;
    program_.faded = graph::make_kernel(faded);
  }

  ir::Module module_;
  const Declarations& declared_;
  std::vector<std::string> globals_;
  EffectProgram program_;
  std::size_t current_ = 0;
};

}  // namespace

VariableRef find_settings(const ir::Module& module) {
  VariableRef settings;
  for (const VariableRef& global : all_globals(module)) {
    const auto expect = [&](ir::BindingPoint binding, bool right, std::string_view what) {
      if (global->binding == binding && !right)
        fail(Code::contract, global->where,
             fmt::format("binding {} must be {}, but '{}' is not", binding.binding, what, global->name), contract_hint);
    };
    expect(source_binding, is_image(global->type), "a texture_2d<f32>");
    expect(sampler_binding, global->type.is(Type::Kind::sampler), "a sampler");
    expect(settings_binding, global->space == ir::AddressSpace::uniform, "a var<uniform>");
    if (global->binding == settings_binding) settings = global;
  }
  return settings;
}

EffectProgram build_passes(ir::Module module, const VariableRef& settings, const Declarations& declared) {
  return Builder(std::move(module), settings, declared).run();
}

}  // namespace lacquer
