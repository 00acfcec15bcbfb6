#pragma once

#include <lacquer/device.h>
#include <lacquer/frame.h>
#include <lacquer/planning.h>
#include <lacquer/stack.h>

namespace lacquer {

struct RendererDesc {
  /// Wait for compiles, so that every frame is exact and does not depend on timing. Otherwise a frame uses the passes
  /// that are ready.
  bool offline = false;
  Fusion fusion = Fusion::full;
  std::optional<PassForm> form;  ///< Where both would do. By default, the faster for the adapter.
  bool time_passes = false;      ///< Needs a device with WGPUFeatureName_TimestampQuery.
};

struct FrameReport {
  enum class State {
    planned,  ///< The passes that `explain` lists.
    unfused,  ///< The same picture by more passes, while the fused ones compile or just after a reload.
    stale,    ///< The stack as it last ran, while a new effect compiles or because it does not.
  };

  State state = State::planned;
  std::size_t passes = 0;
  bool waited = false;              ///< For a compile: a live frame does only if it has nothing at all to draw with.
  std::optional<Diagnostic> error;  ///< Why the stack is stale, if the device refused it.
};

struct PassTime {
  std::vector<std::string> effects;
  double milliseconds = 0;
};

struct RendererStats {
  std::size_t objects = 0;     ///< Textures, buffers, samplers and bind groups held now.
  std::size_t pool_bytes = 0;  ///< Of the textures between passes.
  std::uint64_t created = 0;   ///< Objects and pipelines ever made.
};

/// Runs stacks on a device. Use it from one thread at a time; it compiles on a thread of its own.
class Renderer {
 public:
  explicit Renderer(Device device, const RendererDesc& desc = {});
  ~Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;

  /// Records the stack into the host's encoder, outside any pass. Submit at least once in 64 records of a view.
  Result<FrameReport> record(WGPUCommandEncoder encoder, const Stack& stack, const Frame& frame);

  /// For load time: waits until frames like this one need no compile, and until switching any entry on or off needs
  /// no wait. Only the formats and sizes of the frame's textures matter.
  Result<> prepare(const Stack& stack, const Frame& frame);

  /// For a cut: effects that remember earlier frames of the view start afresh.
  void forget_history(std::uint32_t view = 0);

  /// With `time_passes`, after a submit: waits for the GPU, and gives the passes recorded since the last call.
  [[nodiscard]] Result<std::vector<PassTime>> pass_times();

  [[nodiscard]] RendererStats stats() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
