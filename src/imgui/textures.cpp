#include "imgui/textures.h"

#include <vector>

namespace lacquer::imgui {

Textures::~Textures() {
  if (!ImGui::GetCurrentContext()) return;
  for (ImTextureData* texture : ImGui::GetPlatformIO().Textures)
    if (owned_.contains(texture->TexID)) destroy(*texture);
}

bool Textures::update(const ImDrawData& data) {
  if (!data.Textures) return false;
  bool changed = false;
  for (ImTextureData* texture : *data.Textures) {
    if (texture->Status == ImTextureStatus_WantDestroy) destroy(*texture);
    if (texture->Status == ImTextureStatus_WantCreate) {
      const gpu::Texture made =
          gpu::create_texture(context_, Size(texture->Width, texture->Height), WGPUTextureFormat_RGBA8Unorm);
      texture->SetTexID(id_of(made.view));
      owned_[texture->TexID] = made;
      write(*texture, ImTextureRect(0, 0, texture->Width, texture->Height));
    } else if (texture->Status == ImTextureStatus_WantUpdates) {
      write(*texture, texture->UpdateRect);
    } else {
      continue;
    }
    texture->SetStatus(ImTextureStatus_OK);
    changed = true;
  }
  return changed;
}

void Textures::write(ImTextureData& texture, ImTextureRect area) {
  std::vector<ImU32> pixels;
  pixels.reserve(std::size_t{area.w} * area.h);
  for (int y = area.y; y < area.y + area.h; ++y)
    for (int x = area.x; x < area.x + area.w; ++x) {
      const void* pixel = texture.GetPixelsAt(x, y);
      pixels.push_back(texture.Format == ImTextureFormat_Alpha8
                           ? IM_COL32(255, 255, 255, *static_cast<const ImU8*>(pixel))
                           : *static_cast<const ImU32*>(pixel));
    }
  const WGPUTexelCopyTextureInfo destination{
      .texture = owned_.at(texture.TexID).handle, .origin = {area.x, area.y, 0}, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{.bytesPerRow = area.w * 4u, .rowsPerImage = area.h};
  const WGPUExtent3D extent{area.w, area.h, 1};
  if (!pixels.empty())
    wgpuQueueWriteTexture(context_.queue, &destination, pixels.data(), pixels.size() * 4, &layout, &extent);
}

void Textures::destroy(ImTextureData& texture) {
  owned_.erase(texture.TexID);
  texture.SetTexID(ImTextureID_Invalid);
  texture.SetStatus(ImTextureStatus_Destroyed);
}

}  // namespace lacquer::imgui
