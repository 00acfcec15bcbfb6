#include <lacquer/imgui.h>

#include <algorithm>

#include "base/failure.h"
#include "effects/compose.h"
#include "imgui/textures.h"
#include "imgui/triangles.h"

namespace lacquer::imgui {
namespace {

constexpr ImGuiBackendFlags abilities = ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;
constexpr std::size_t max_warnings = 1024;

/// Only its address matters. The store keeps a linker from merging the three into one.
template <int Which>
void state_change(const ImDrawList*, const ImDrawCmd*) {
  [[maybe_unused]] volatile int distinct = Which;
}

}  // namespace

struct Backend::State {
  /// A styled window and its turn among the runs that it has (one, as a rule); or 0 and a turn among the other runs.
  using Key = std::pair<ImGuiID, int>;
  struct Shown {
    LayerId layer;
    const Run* run = nullptr;  ///< In this frame.
    std::size_t fingerprint = 0;
  };

  State(Device opened, const BackendDesc& desc)
      : device(std::move(opened)),
        textures(device.context()),
        triangles(device.context()),
        tree(desc.filters),
        compositor(device, {.offline = desc.offline, .blend_space = ColorSpace::srgb}),
        to_precompile(desc.precompile) {
    ImGui::GetIO().BackendRendererName = "lacquer";
    ImGui::GetIO().BackendFlags |= abilities;
    ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    io.Renderer_TextureMaxWidth = io.Renderer_TextureMaxHeight = device.context().limits.maxTextureDimension2D;
    io.DrawCallback_ResetRenderState = state_change<0>;
    io.DrawCallback_SetSamplerLinear = state_change<1>;
    io.DrawCallback_SetSamplerNearest = state_change<2>;
  }

  ~State() {
    if (!ImGui::GetCurrentContext()) return;
    ImGui::GetIO().BackendRendererName = nullptr;
    ImGui::GetIO().BackendFlags &= ~abilities;
    ImGui::GetPlatformIO().ClearRendererHandlers();
  }

  void warn(StyleWarning warning) {
    if (warnings.size() < max_warnings) warnings.push_back(std::move(warning));
  }

  /// Text that is passed in every frame is read, and warned of, once.
  const FilterChain& chain(std::string_view text, FilterSlot slot) {
    return chains.get(std::string(text), [&] {
      const Result<FilterChain> parsed = parse_filter_chain(text);
      if (!parsed) warn(StyleWarning::in(slot, "Params", std::string(text), parsed.error()));
      return parsed.value_or(FilterChain());
    });
  }

  Shown& show(const Key& key) {
    if (const auto found = shown.find(key); found != shown.end()) return found->second;
    Shown& added = shown[key] = {unwrap(tree.add(tree.root()))};
    const auto paint = [this, &added](const LayerCanvas& canvas) { triangles.draw(*added.run, canvas); };
    unwrap(tree.set_content(added.layer, GpuPainter{paint}));
    return added;
  }

  /// Makes the tree's layers those of `runs`, and leaves alone what is as it was.
  void update_layers(const std::vector<Run>& runs, ImVec2 origin, bool repaint_all) {
    for (auto& [key, each] : shown) each.run = nullptr;
    std::map<ImGuiID, int> turns;
    std::vector<LayerId> order;
    for (const Run& run : runs) {
      const ImGuiID id = run.window ? run.window->ID : 0;
      Shown& each = show({id, turns[id]++});
      each.run = &run;
      order.push_back(each.layer);
      unwrap(tree.set_rect(
          each.layer, {run.box.Min.x - origin.x, run.box.Min.y - origin.y, run.box.GetWidth(), run.box.GetHeight()}));
      if (run.window) unwrap(tree.set_style(each.layer, styles[id]));
      if (std::exchange(each.fingerprint, run.fingerprint) != run.fingerprint || run.foreign || repaint_all)
        unwrap(tree.invalidate(each.layer));
    }
    std::erase_if(shown, [&](const auto& each) { return !each.second.run && tree.remove(each.second.layer); });
    const std::vector<LayerId> before = tree.children(tree.root());
    for (auto moved = std::ranges::mismatch(order, before).in1; moved != order.end(); ++moved)
      unwrap(tree.move(*moved, tree.root()));
  }

  LayerReport record(WGPUCommandEncoder encoder, const FrameTexture& target, const std::optional<FrameTexture>& scene) {
    const ImDrawData* data = ImGui::GetCurrentContext() ? ImGui::GetDrawData() : nullptr;
    if (!data) fail(Code::bad_value, {}, "Dear ImGui has no frame to draw", "call ImGui::Render first");
    const bool atlas_changed = textures.update(*data);
    const std::vector<Run> runs = split_into_runs(*data, [&](ImGuiID id) { return styles.contains(id); });
    triangles.upload(*data, runs);
    update_layers(runs, data->DisplayPos, atlas_changed);
    const LayerFrame frame{
        .target = target, .scene = scene, .scale = data->FramebufferScale.x, .time = ImGui::GetTime()};
    if (const auto wanted = std::exchange(to_precompile, {})) unwrap(compositor.prepare(tree, frame, *wanted));
    const LayerReport report = unwrap(compositor.record(encoder, tree, frame));
    triangles.end_frame();
    styles.clear();
    chains.tick(60);
    return report;
  }

  Device device;
  Textures textures;
  Triangles triangles;
  LayerTree tree;
  Compositor compositor;
  std::optional<PrecompileFilters> to_precompile;
  std::map<ImGuiID, LayerStyle> styles;
  int styles_frame = 0;
  std::map<Key, Shown> shown;
  RecentCache<std::string, FilterChain> chains;
  std::vector<StyleWarning> warnings;
};

Backend::Backend(std::unique_ptr<State> state) : state_(std::move(state)) {}
Backend::~Backend() = default;
Backend::Backend(Backend&&) noexcept = default;
Backend& Backend::operator=(Backend&&) noexcept = default;

Result<Backend> Backend::create(const Device& device, const BackendDesc& desc) {
  return capture([&] {
    if (!ImGui::GetCurrentContext())
      fail(Code::bad_value, {}, "Dear ImGui has no context", "call ImGui::CreateContext first");
    if (const char* other = ImGui::GetIO().BackendRendererName)
      fail(Code::bad_value, {}, fmt::format("Dear ImGui already has the renderer '{}'", other));
    return Backend(std::make_unique<State>(device, desc));
  });
}

LayerStyle& Backend::style() {
  const ImGuiContext* context = ImGui::GetCurrentContext();
  if (!context || !context->CurrentWindow) return state_->styles[0];  // Outside a frame: no window has this id.
  if (std::exchange(state_->styles_frame, context->FrameCount) != context->FrameCount) state_->styles.clear();
  const ImGuiWindow* window = context->CurrentWindow->RootWindow;
  const auto [style, is_new] = state_->styles.try_emplace(window->ID);
  if (is_new) {
    style->second.corner_radii.fill(window->WindowRounding);
    // A window that draws nothing would be left out of the frame, and its backdrop with it.
    window->DrawList->AddCallback(ImGui::GetPlatformIO().DrawCallback_ResetRenderState);
  }
  return style->second;
}

void Backend::filter(std::string_view chain, const std::optional<Timing>& timing) {
  style().filter = state_->chain(chain, FilterSlot::filter);
  style().transition.filter = timing;
}

void Backend::backdrop(std::string_view chain, const std::optional<Timing>& timing) {
  style().backdrop_filter = state_->chain(chain, FilterSlot::backdrop_filter);
  style().transition.backdrop_filter = timing;
}

void Backend::morph(std::int64_t key, FilterUse use, const std::optional<Timing>& timing) {
  style().morph_filter = {std::to_string(key), std::move(use)};
  style().transition.morph_filter = timing;
}

ImTextureRef Backend::image(const FrameTexture& texture) {
  const Result<Encoding> encoding = capture([&] { return seen_in(texture.format, texture.space, texture.alpha); });
  if (!encoding) state_->warn({"image", "", encoding.error()});
  if (!encoding || !texture.view) return ImTextureID_Invalid;
  state_->triangles.describe(texture.view, *encoding);
  return id_of(texture.view);
}

Result<LayerReport> Backend::record(WGPUCommandEncoder encoder, const FrameTexture& target,
                                    const std::optional<FrameTexture>& scene) {
  return capture([&] { return state_->record(encoder, target, scene); });
}

std::vector<StyleWarning> Backend::take_warnings() {
  for (LayerWarning& each : state_->tree.take_warnings()) state_->warnings.push_back(std::move(each.warning));
  return std::exchange(state_->warnings, {});
}

}  // namespace lacquer::imgui
