#include <lacquer/layer_compositor.h>

#include <atomic>
#include <cmath>

#include "effects/recording.h"
#include "gpu/format.h"
#include "layers/damage.h"
#include "layers/eviction.h"
#include "layers/frame_planner.h"

namespace lacquer {
namespace {

constexpr double min_scale = 1.0 / 64;
constexpr double max_scale = 64;

void check_frame(const gpu::Context& context, const LayerFrame& frame) {
  check_target(context, frame.target);
  if (std::isnan(frame.scale) || frame.scale < min_scale || frame.scale > max_scale)
    fail(Code::limit, {}, fmt::format("the scale must be from 1/{0} to {0}, not {1}", max_scale, frame.scale));
  if (frame.scene) check_readable(context, *frame.scene, "scene");
}

/// Never 0, and never the same twice.
std::uint64_t new_token() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

class Compositor::State {
 public:
  State(Device device, const CompositorDesc& desc)
      : device_(std::move(device)),
        context_(device_.context()),
        cache_bytes_(desc.cache_bytes),
        sheets_(context_, desc.blend_space, desc.max_bytes),
        filters_(context_, sheets_, desc.offline) {}

  LayerReport record(WGPUCommandEncoder encoder, LayerTree::State& tree, const LayerFrame& frame) {
    if (!encoder || !frame.target.view || (frame.scene && !frame.scene->view))
      fail(Code::bad_value, {}, "the encoder or a view is null");
    if (frame.scene && frame.scene->view == frame.target.view)
      fail(Code::bad_value, {}, "the scene and the target must be different textures");
    check_frame(context_, frame);
    tree.advance(frame.time);
    const bool everything = follow(tree, frame);

    LayerReport report;
    const layers::Scenery scenery{tree, retained_, frame, report};
    const std::vector<layers::Slot> stale_backdrops = layers::find_damage(scenery, everything);
    trim_cache(tree);
    layers::FramePlan plan = layers::plan_frame(scenery, stale_backdrops, sheets_, filters_);
    plan.commands.emplace_back(filters_.present(plan.picture->external(), frame));
    recorder().record(encoder, plan.commands);

    for (const auto& [slot, changes] : plan.waiting) tree.touch(slot, changes);
    report.compiling = plan.waiting.size();
    report.animating =
        !plan.waiting.empty() || !tree.moving.empty() || !tree.moving_numbers.empty() || !tree.restless.empty();
    tree.compositor = token_ = new_token();
    return report;
  }

  LayerReport render(LayerTree::State& tree, Image& result, double time, double scale) {
    const WGPUTextureFormat format = gpu::texture_format(result.format);
    sheets_.ensure(own_target_, result.size, format, result.encoding);
    FrameTexture target(own_target_->texture.handle, own_target_->texture.view);
    target.space = result.encoding.space;
    target.alpha = result.encoding.alpha;
    const gpu::CommandEncoder encoder = context_.create_encoder();
    const LayerReport report = record(encoder, tree, {.target = target, .scale = scale, .time = time});
    const std::uint64_t token = std::exchange(token_, 0);  // Nothing is drawn if the submit fails.
    context_.submit(encoder);
    token_ = token;
    result.pixels.resize(result.size.area() * bytes_per_pixel(result.format));
    gpu::download(context_, own_target_->texture, result.pixels);
    return report;
  }

  void prepare(LayerTree::State& tree, const LayerFrame& frame, const PrecompileFilters& wanted) {
    check_frame(context_, frame);
    recorder();
    filters_.present({.desc = {frame.target.size, layers::picture_format}, .storage = true}, frame);
    std::vector<StyleWarning> warnings;
    filters_.precompile(tree.registry.select(wanted, warnings));
    tree.warn(layers::root_slot, std::move(warnings));
  }

  RendererStats stats() const {
    RendererStats stats{sheets_.count(), sheets_.bytes(), sheets_.created() + filters_.compiles()};
    if (!recorder_) return stats;
    const graph::Executor& executor = recorder_->executor();
    return {stats.objects + executor.objects(), stats.pool_bytes + executor.bytes(),
            stats.created + executor.created()};
  }

 private:
  /// Catches up with the tree and the frame. Returns whether all layers have to be drawn again.
  bool follow(LayerTree::State& tree, const LayerFrame& frame) {
    // The tokens differ for another tree, for one that another compositor has drawn, and after a frame that failed.
    const bool is_stranger = token_ == 0 || std::exchange(token_, 0) != tree.compositor;
    if (is_stranger) retained_.clear();
    retained_.resize(tree.nodes.size());
    for (const layers::Slot slot : std::exchange(tree.vacated, {})) retained_[slot] = {};

    const Size size = frame.target.size;
    tree.set_rect(layers::root_slot, {0, 0, size.width / frame.scale, size.height / frame.scale});
    const std::pair setting{frame.scale, frame.scene.has_value()};
    return std::exchange(setting_, setting) != setting || is_stranger;
  }

  /// Looking at every layer is worth it only once the textures have grown by a good share.
  void trim_cache(const LayerTree::State& tree) {
    bytes_in_sight_ = std::min(bytes_in_sight_, sheets_.bytes());
    if (sheets_.bytes() <= std::max(cache_bytes_, bytes_in_sight_ + bytes_in_sight_ / 2)) return;
    layers::evict_hidden(retained_, tree);
    bytes_in_sight_ = sheets_.bytes();
  }

  layers::CommandRecorder& recorder() { return recorder_ ? *recorder_ : recorder_.emplace(context_, sheets_); }

  Device device_;
  const gpu::Context& context_;
  std::size_t cache_bytes_;
  std::size_t bytes_in_sight_ = 0;  ///< At the last eviction.
  layers::Sheets sheets_;
  layers::FilterRunner filters_;
  std::optional<layers::CommandRecorder> recorder_;
  std::vector<layers::Retained> retained_;
  layers::SheetRef own_target_;
  std::uint64_t token_ = 0;          ///< Of the last frame, if that was recorded whole.
  std::pair<double, bool> setting_;  ///< Its scale, and whether it had a scene.
};

Compositor::Compositor(Device device, const CompositorDesc& desc)
    : state_(std::make_unique<State>(std::move(device), desc)) {}
Compositor::~Compositor() = default;
Compositor::Compositor(Compositor&&) noexcept = default;
Compositor& Compositor::operator=(Compositor&&) noexcept = default;

Result<LayerReport> Compositor::record(WGPUCommandEncoder encoder, LayerTree& tree, const LayerFrame& frame) {
  return capture([&] { return state_->record(encoder, tree.state(), frame); });
}

Result<LayerReport> Compositor::render(LayerTree& tree, Image& result, double time, double scale) {
  return capture([&] { return state_->render(tree.state(), result, time, scale); });
}

Result<> Compositor::prepare(LayerTree& tree, const LayerFrame& frame, const PrecompileFilters& filters) {
  return capture([&] { state_->prepare(tree.state(), frame, filters); });
}

RendererStats Compositor::stats() const { return state_->stats(); }

}  // namespace lacquer
