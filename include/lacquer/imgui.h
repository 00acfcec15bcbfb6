#pragma once

#include <imgui.h>
#include <lacquer/layer_compositor.h>

namespace lacquer::imgui {

struct BackendDesc {
  FilterRegistry filters = FilterRegistry();  ///< Add your own to it, before or after.
  PrecompileFilters precompile;               ///< Compiled in the background from the first frame on. By default, all.
  bool offline = false;                       ///< As in CompositorDesc.
};

/// A renderer back end for Dear ImGui 1.92, with which a window can be a layer. It belongs to the context that is
/// current when it is made: use it with that one, and destroy it first.
class Backend {
 public:
  [[nodiscard]] static Result<Backend> create(const Device& device, const BackendDesc& desc = {});
  ~Backend();
  Backend(Backend&&) noexcept;
  Backend& operator=(Backend&&) noexcept;

  // Call these between Begin and End, in every frame. They apply to the whole window, with its child windows.

  /// `chain` is CSS text or JSON. With a timing, a change of chain is gradual: pass "none" to fade one out.
  void filter(std::string_view chain, const std::optional<Timing>& timing = {});
  /// Filters what lies beneath the window. It shows as far as the window's background is transparent.
  void backdrop(std::string_view chain, const std::optional<Timing>& timing = {});
  /// When `key` changes, the window's last picture blends into its new one.
  void morph(std::int64_t key, FilterUse use = {"crossfade"}, const std::optional<Timing>& timing = {});
  /// All of the window's style, to edit: in each frame it starts with nothing but the window's corners.
  [[nodiscard]] LayerStyle& style();

  /// For ImGui::Image in this frame: shows a texture of any encoding rightly, and keeps it alive until it is drawn.
  /// A WGPUTextureView is an ImTextureID too, if it gives sRGB codes and straight alpha.
  [[nodiscard]] ImTextureRef image(const FrameTexture& texture);

  /// After ImGui::Render: records the frame into `encoder`, outside any pass. Submit that before the next call.
  /// It overwrites all of `target`; `scene` is another texture, to show beneath the windows.
  Result<LayerReport> record(WGPUCommandEncoder encoder, const FrameTexture& target,
                             const std::optional<FrameTexture>& scene = {});

  /// What was left out of styles since the last call.
  [[nodiscard]] std::vector<StyleWarning> take_warnings();

 private:
  struct State;
  explicit Backend(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace lacquer::imgui
