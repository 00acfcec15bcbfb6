#include "graph/plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace lacquer::graph {
namespace {

/// Past any of these, a program is busy.
constexpr double most_code_to_repeat = 2000;
constexpr double most_texels_to_repeat = 24;
constexpr double most_work_to_repeat = 1000;

Program::Rounding rounding_for(const Kernel& kernel, WGPUTextureFormat format, bool carries_halves) {
  if (format != WGPUTextureFormat_RGBA16Float || kernel.kind == Kernel::Kind::compute) return Program::Rounding::none;
  return kernel.keeps_alpha && carries_halves ? Program::Rounding::color : Program::Rounding::all;
}

Tiling tiling_for(const Program& program, const Profile& profile) {
  double code = 0;
  double texels = 0;
  double work = 0;
  for (const Program::Step& step : program.steps) {
    if (step.tiled) return *profile.tile_tiling;
    code += step.kernel->work.code_size;
    work += step.kernel->work.arithmetic;
    for (const Kernel::Input& input : step.kernel->inputs) texels += input.reads.texels.runs;
  }
  const bool busy = code > most_code_to_repeat || texels > most_texels_to_repeat || work > most_work_to_repeat;
  return busy ? profile.busy_tiling : profile.tiling;
}

void choose_form(Program& program, const Profile& profile, bool can_store) {
  program.form = can_store ? profile.form : PassForm::fragment;
  program.packs_halves_quickly = profile.packs_halves_quickly;
  program.tiling = tiling_for(program, profile);
  for (const Program::Step& step : program.steps) {
    if (step.kernel->kind == Kernel::Kind::fragment) program.form = PassForm::fragment;
    if (step.kernel->kind == Kernel::Kind::compute) program.form = PassForm::compute;
  }
}

class Planner {
 public:
  Planner(const Graph& graph, const Profile& profile, Fusion fusion)
      : graph_(graph), profile_(profile), fusion_(fusion), decisions_(decide_fusion(graph, profile, fusion)) {}

  Plan run() {
    for (std::size_t node = 0; node < decisions_.size(); ++node) {
      if (decisions_[node].fate < Fate::kept) continue;
      const auto image = static_cast<ImageId>(node);
      Pass& pass =
          plan_.passes.emplace_back(Pass{.program = {.format = graph_[image].desc.format}, .end = decisions_[node]});
      add_steps(pass, image);
      choose_form(pass.program, profile_, !graph_[image].external || graph_[image].external->storage);
      if (graph_[image].stage.owner.edited && fusion_ != Fusion::none) pass.program.tiling.column_height = 1;
    }
    choose_directions();
    share_temporaries();
    return std::move(plan_);
  }

 private:
  const Decision& decision(ImageId image) const { return decisions_[std::to_underlying(image)]; }

  std::uint32_t add_steps(Pass& pass, ImageId image) {
    const Graph::Node& node = graph_[image];
    // After the last effect only conversions follow, and they cannot magnify a difference.
    const bool matters = decision(image).feeds_effect || (fusion_ == Fusion::none && decision(image).reader);
    Program::Step step{.kernel = node.stage.kernel, .tiled = decision(image).tiled};
    // A lone pass has to serve for any input.
    const std::optional<std::size_t> carried = fusion_ == Fusion::none ? std::nullopt : step.kernel->carried;
    const bool carries_halves =
        carried && graph_[node.stage.inputs[*carried]].desc.format == WGPUTextureFormat_RGBA16Float;
    if (matters) step.rounding = rounding_for(*step.kernel, node.desc.format, carries_halves);
    for (std::size_t i = 0; i < node.stage.inputs.size(); ++i) {
      const ImageId input = node.stage.inputs[i];
      const bool fused = decision(input).fate == Fate::fused && step.kernel->inputs[i].reads.any();
      step.fused.push_back(fused ? std::optional(add_steps(pass, input)) : std::nullopt);
    }
    pass.program.steps.push_back(std::move(step));
    pass.nodes.push_back(image);
    return static_cast<std::uint32_t>(pass.nodes.size() - 1);
  }

  /// Each pass starts where the last one to touch its largest input ended, since that part is still in the cache.
  void choose_directions() {
    std::vector<bool> ended_at_bottom(decisions_.size());
    for (Pass& pass : plan_.passes) {
      std::vector<ImageId> images;
      for (const ImageId node : pass.nodes) images.append_range(graph_[node].stage.inputs);
      std::erase_if(images, [&](ImageId image) { return decision(image).fate == Fate::fused; });
      const auto largest =
          std::ranges::max_element(images, {}, [&](ImageId image) { return graph_[image].desc.size.area(); });
      const bool can_turn = pass.program.form == PassForm::compute && !pass.program.steps.back().kernel->output;
      pass.upward = can_turn && largest != images.end() && ended_at_bottom[std::to_underlying(*largest)];
      images.push_back(pass.nodes.back());
      for (const ImageId image : images) ended_at_bottom[std::to_underlying(image)] = !pass.upward;
    }
  }

  void share_temporaries() {
    std::vector<std::size_t> last_read(decisions_.size());
    for (std::size_t pass = 0; pass < plan_.passes.size(); ++pass)
      for (const ImageId node : plan_.passes[pass].nodes)
        for (const ImageId input : graph_[node].stage.inputs) last_read[std::to_underlying(input)] = pass;

    plan_.temporary_of.resize(decisions_.size());
    std::vector<std::size_t> busy_until;
    for (std::size_t pass = 0; pass < plan_.passes.size(); ++pass) {
      const ImageId image = plan_.passes[pass].nodes.back();
      if (graph_[image].external) continue;
      std::uint32_t slot = 0;
      while (slot < busy_until.size() && (busy_until[slot] >= pass || plan_.temporaries[slot] != graph_[image].desc))
        ++slot;
      if (slot == busy_until.size()) {
        plan_.temporaries.push_back(graph_[image].desc);
        busy_until.emplace_back();
      }
      busy_until[slot] = last_read[std::to_underlying(image)];
      plan_.temporary_of[std::to_underlying(image)] = slot;
    }
  }

  const Graph& graph_;
  const Profile& profile_;
  Fusion fusion_;
  std::vector<Decision> decisions_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const Graph& graph, const Profile& profile, Fusion fusion) {
  return Planner(graph, profile, fusion).run();
}

Program lone_program(const KernelRef& kernel, WGPUTextureFormat format, const Profile& profile) {
  Program program{.steps = {{.kernel = kernel, .rounding = rounding_for(*kernel, format, false)}}, .format = format};
  program.steps[0].fused.resize(kernel->inputs.size());
  choose_form(program, profile, true);
  return program;
}

std::string describe_end(const Graph& graph, const Pass& pass) {
  if (!pass.end.reader) return "it writes the result";
  const Stage& reader = graph[*pass.end.reader].stage;
  const std::string& name = reader.kernel->name;
  const auto input = std::ranges::find(reader.inputs, pass.nodes.back()) - reader.inputs.begin();
  const Reads& reads = reader.kernel->inputs[input].reads;
  const double texels = reads.own + reads.texels.runs;
  switch (pass.end.fate) {
    case Fate::kept: return "its image is kept for the next frame";
    case Fate::fusion_off: return "fusion is off";
    case Fate::shared: return "more than one stage reads its image";
    case Fate::compute_shader: return "it is a compute shader";
    case Fate::unbounded_reads: return fmt::format("{} reads it in a loop whose length is not a constant", name);
    case Fate::direct_reads:
      return fmt::format("{} reads it through the sampler, {} texels for each pixel", name, texels);
    case Fate::derivatives: return fmt::format("fusing it into {} would change derivatives", name);
    case Fate::cheaper_to_store:
      return fmt::format("{} reads {} texels for each pixel; storing them costs less", name, texels);
    default: return fmt::format("with {} it would be too large for one shader", name);
  }
}

}  // namespace lacquer::graph
