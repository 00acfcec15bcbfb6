#include "graph/fusion.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace lacquer::graph {
namespace {

/// Drivers take more than linear time over long shaders, and run out of registers.
constexpr std::uint32_t most_steps = 48;
constexpr double most_code = 40'000;
/// A pass with a tile repeats its code for each pixel of a column, however long it is.
constexpr double most_code_with_tile = 10'000;
/// No stage is cheap enough to be worth evaluating more often than this for each of its pixels.
constexpr double most_evaluations = 32;
/// Starting a pass costs about as much as storing this many pixels.
constexpr double pass_overhead_pixels = 128 * 128;

/// What a stage and all that is fused into it take from a pass's limits.
struct Load {
  std::uint32_t steps = 0;
  std::uint32_t textures = 0;
  std::uint32_t buffers = 0;
  std::size_t uniform_bytes = 0;
  double code = 0;
  bool tiled = false;
};

class Fuser {
 public:
  Fuser(const Graph& graph, const Profile& profile, Fusion fusion)
      : graph_(graph), nodes_(graph.nodes()), profile_(profile), fusion_(fusion), decisions_(nodes_.size()) {}

  std::vector<Decision> run() {
    find_candidates();
    for (std::size_t node = nodes_.size(); node-- > 0;)
      if (decisions_[node].fate >= Fate::kept) choose(as_pass(node));
    respect_limits();
    return std::move(decisions_);
  }

 private:
  /// A stage as it is evaluated in some pass.
  struct Use {
    std::size_t node;
    double evaluations;   ///< In the whole frame.
    bool aligned;         ///< Whether always at the pass's own pixel.
    bool differentiated;  ///< Whether a later stage takes derivatives of it.
    bool may_tile;        ///< Whether it is on the one path through a compute pass on which a tile can be.

    auto operator<=>(const Use&) const = default;
  };

  /// A way to give a stage one of its inputs.
  struct Choice {
    Use use;
    double cost;
    Fate fate;
    bool tiled = false;
  };

  Decision& decision(ImageId image) { return decisions_[std::to_underlying(image)]; }
  const Kernel& kernel(std::size_t node) const { return *nodes_[node].stage.kernel; }
  double pixels(std::size_t node) const { return static_cast<double>(nodes_[node].desc.size.area()); }

  Use as_pass(std::size_t node) const {
    const auto& [desc, external, stage] = nodes_[node];
    const bool computes = profile_.form == PassForm::compute && (!external || external->storage);
    const bool in_a_hurry = fusion_ == Fusion::none || stage.owner.edited;
    return {node, pixels(node), true, false, computes && profile_.tile_tiling && !in_a_hurry};
  }

  /// Calls `visit(image, reads)` for each input that the stage really reads.
  void for_each_input(std::size_t node, const auto& visit) const {
    const Stage& stage = nodes_[node].stage;
    for (std::size_t i = 0; i < stage.inputs.size(); ++i)
      if (const Reads& reads = stage.kernel->inputs[i].reads; reads.any()) visit(stage.inputs[i], reads);
  }

  /// Culls, and marks as fused each stage that could be.
  void find_candidates() {
    for (std::size_t node = nodes_.size(); node-- > 0;) {
      Decision& own = decisions_[node];
      if (nodes_[node].external) own.fate = nodes_[node].stage.kernel ? Fate::kept : Fate::imported;
      if (own.fate < Fate::fused) continue;
      for_each_input(node, [&](ImageId image, const Reads& reads) {
        Decision& input = decision(image);
        input.fate = input.fate == Fate::culled ? obstacle(graph_[image], nodes_[node].stage, reads) : Fate::shared;
        input.reader = static_cast<ImageId>(node);
        input.feeds_effect |= own.feeds_effect || nodes_[node].stage.owner;
      });
    }
    if (fusion_ == Fusion::per_effect) separate_effects();
  }

  Fate obstacle(const Graph::Node& producer, const Stage& reader, const Reads& reads) const {
    if (!producer.stage.kernel) return Fate::imported;
    if (producer.stage.kernel->kind == Kernel::Kind::compute) return Fate::compute_shader;
    if (!reads.texels.bounded) return Fate::unbounded_reads;
    if (reads.direct) return Fate::direct_reads;
    const Owner &from = producer.stage.owner, &to = reader.owner;
    const bool parts_an_edit = from.id != to.id && (from.edited || to.edited);
    return fusion_ == Fusion::none || parts_an_edit ? Fate::fusion_off : Fate::fused;
  }

  void separate_effects() {
    std::vector<bool> has_effect(nodes_.size());
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (decisions_[node].fate < Fate::fused) continue;
      has_effect[node] = static_cast<bool>(nodes_[node].stage.owner);
      for_each_input(node, [&](ImageId image, const Reads&) {
        if (decision(image).fate != Fate::fused || !has_effect[std::to_underlying(image)]) return;
        if (has_effect[node]) decision(image).fate = Fate::fusion_off;
        has_effect[node] = true;
      });
    }
  }

  /// The cheapest way to give `reader` one of its inputs. Each candidate has one reader, so the choices form a tree
  /// and are independent.
  Choice best(const Use& reader, ImageId image, const Reads& reads) {
    Use use = through(reader, image, reads);
    const Choice plain = store_or_fuse(use, reads);
    if (!can_tile(reader, image, reads)) return plain;

    const double taps = std::exchange(use.evaluations, reader.evaluations * tile_overlap(*reads.reach));
    Choice tiled = store_or_fuse(use, reads);
    tiled.cost += use.evaluations * profile_.tile + taps * profile_.tile_read;
    tiled.tiled = true;
    return tiled.cost < plain.cost ? tiled : plain;
  }

  Choice store_or_fuse(const Use& use, const Reads& reads) {
    const double loads = use.evaluations * profile_.read;
    if (const Fate fate = decisions_[use.node].fate; fate != Fate::fused) return {use, loads, fate};

    // Derivatives rely on helper invocations, and lavapipe skips a texture read in a branch that only helpers take.
    const bool possible = (use.aligned || kernel(use.node).kind == Kernel::Kind::pixel) &&
                          !(use.differentiated && kernel(use.node).branches);
    if (possible && reads.only_own()) return {use, cost(use), Fate::fused};
    const double stored = loads + cost(as_pass(use.node)) + (pixels(use.node) + pass_overhead_pixels) * profile_.store;
    if (!possible) return {use, stored, Fate::derivatives};
    if (use.evaluations > most_evaluations * pixels(use.node) || cost(use) >= stored)
      return {use, stored, Fate::cheaper_to_store};
    return {use, cost(use), Fate::fused};
  }

  Use through(const Use& reader, ImageId image, const Reads& reads) const {
    return {std::to_underlying(image), reader.evaluations * (reads.own + reads.texels.runs),
            reader.aligned && reads.only_own(),
            reader.differentiated || kernel(reader.node).kind == Kernel::Kind::fragment,
            leads_to(reader, image) && reads.only_own()};
  }

  /// Whether the path on which a tile can be goes on to this input. It does not fork, so a pass has one tile, and no
  /// stage to the side of it could need a fragment shader.
  bool leads_to(const Use& reader, ImageId image) const {
    const std::vector<ImageId>& inputs = nodes_[reader.node].stage.inputs;
    const auto is_made = [&](ImageId input) { return graph_[input].stage.kernel != nullptr; };
    return reader.may_tile && kernel(reader.node).kind == Kernel::Kind::pixel && inputs[0] == image &&
           std::ranges::none_of(inputs | std::views::drop(1), is_made);
  }

  bool can_tile(const Use& reader, ImageId image, const Reads& reads) const {
    const Kernel& stencil = kernel(reader.node);
    return leads_to(reader, image) && &reads == &stencil.inputs[0].reads && reads.is_stencil() &&
           graph_[image].desc.format == WGPUTextureFormat_RGBA16Float && stencil.work.code_size <= most_code_with_tile;
  }

  /// Texels in a tile, for each pixel that is made from it.
  double tile_overlap(std::uint32_t reach) const {
    const auto [width, height, rows, touching] = *profile_.tile_tiling;
    return (1 + 2.0 * reach / width) * (1 + 2.0 * reach / (height * rows));
  }

  double cost(const Use& use) {
    if (const auto known = costs_.find(use); known != costs_.end()) return known->second;
    const ir::Work& work = kernel(use.node).work;
    double total = use.evaluations * (profile_.seam + work.arithmetic + work.transcendental * profile_.transcendental);
    for_each_input(use.node, [&](ImageId image, const Reads& reads) { total += best(use, image, reads).cost; });
    return costs_[use] = total;
  }

  void choose(const Use& use) {
    for_each_input(use.node, [&](ImageId image, const Reads& reads) {
      const Choice choice = best(use, image, reads);
      decision(image).fate = choice.fate;
      decisions_[use.node].tiled |= choice.tiled;
      if (choice.fate == Fate::fused) choose(choice.use);
    });
  }

  /// Ends a pass wherever going on would take it past a limit.
  void respect_limits() {
    std::vector<Load> loads(nodes_.size());
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (decisions_[node].fate < Fate::fused) continue;
      loads[node] = load_of(node, loads);
      if (fits(loads[node])) continue;
      for_each_input(node, [&](ImageId image, const Reads&) {
        if (decision(image).fate == Fate::fused) decision(image).fate = Fate::device_limit;
      });
      loads[node] = load_of(node, loads);
    }
  }

  Load load_of(std::size_t node, const std::vector<Load>& earlier) {
    constexpr std::size_t room_for_extent = 32;  // Or for a weight, or for padding.
    const Stage& stage = nodes_[node].stage;
    Load load{.steps = 1,
              .uniform_bytes = stage.settings.size() + room_for_extent * (stage.inputs.size() + 2),
              .code = stage.kernel->work.code_size,
              .tiled = decisions_[node].tiled};
    for_each_input(node, [&](ImageId image, const Reads& reads) {
      if (decision(image).fate != Fate::fused) {
        ++(graph_[image].desc.buffer_bytes > 0 ? load.buffers : load.textures);
        return;
      }
      const Load& inner = earlier[std::to_underlying(image)];
      const double copies = decisions_[node].tiled ? 2 : reads.own + reads.texels.copies;
      load = {load.steps + inner.steps,        load.textures + inner.textures,
              load.buffers + inner.buffers,    load.uniform_bytes + inner.uniform_bytes,
              load.code + inner.code * copies, load.tiled || inner.tiled};
    });
    return load;
  }

  bool fits(const Load& load) const {
    return load.steps <= most_steps && load.code <= (load.tiled ? most_code_with_tile : most_code) &&
           load.textures <= profile_.max_textures && load.buffers < profile_.max_buffers &&
           load.uniform_bytes <= profile_.max_uniform_bytes;
  }

  const Graph& graph_;
  std::span<const Graph::Node> nodes_;
  const Profile& profile_;
  Fusion fusion_;
  std::vector<Decision> decisions_;
  std::map<Use, double> costs_;
};

}  // namespace

std::vector<Decision> decide_fusion(const Graph& graph, const Profile& profile, Fusion fusion) {
  return Fuser(graph, profile, fusion).run();
}

}  // namespace lacquer::graph
