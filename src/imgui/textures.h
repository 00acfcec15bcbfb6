#pragma once

#include <imgui.h>

#include <map>

#include "gpu/texture.h"

namespace lacquer::imgui {

inline WGPUTextureView view_of(ImTextureID id) {
  return reinterpret_cast<WGPUTextureView>(id);  // NOLINT(performance-no-int-to-ptr): that is what an id is.
}
inline ImTextureID id_of(WGPUTextureView view) { return reinterpret_cast<ImTextureID>(view); }

/// The textures that Dear ImGui asks for, such as its font atlas.
class Textures {
 public:
  explicit Textures(const gpu::Context& context) : context_(context) {}
  ~Textures();
  Textures(const Textures&) = delete;
  Textures& operator=(const Textures&) = delete;

  /// Creates, updates and destroys as the frame asks. True if any pixels changed.
  bool update(const ImDrawData& data);

 private:
  void write(ImTextureData& texture, ImTextureRect area);
  void destroy(ImTextureData& texture);

  const gpu::Context& context_;
  std::map<ImTextureID, gpu::Texture> owned_;
};

}  // namespace lacquer::imgui
