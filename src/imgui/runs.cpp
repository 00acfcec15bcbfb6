#include "imgui/runs.h"

#include <array>
#include <cmath>
#include <span>
#include <string_view>
#include <unordered_map>

namespace lacquer::imgui {
namespace {

void for_each_vertex(const Command& command, const auto& visit) {
  const ImDrawVert* vertices = command.list->VtxBuffer.Data + command.draw->VtxOffset;
  for (const ImDrawIdx index :
       std::span(command.list->IdxBuffer.Data + command.draw->IdxOffset, command.draw->ElemCount))
    visit(vertices[index]);
}

/// The veil behind a modal window is in that window's list, and is marked by a clip that is larger than the display.
bool is_veil(const ImDrawCmd& draw, const ImDrawData& data) { return draw.ClipRect.x < data.DisplayPos.x; }

ImRect bounds_of(const Run& run, const ImDrawData& data) {
  if (run.window) return run.window->Rect();
  ImRect bounds(FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX);
  for (const Command& command : run.commands) {
    if (command.draw->UserCallback && !is_state_change(*command.draw)) bounds.Add(ImRect(command.draw->ClipRect));
    for_each_vertex(command, [&](const ImDrawVert& vertex) { bounds.Add(vertex.pos); });
  }
  const ImVec2 corner = data.DisplayPos;
  bounds.ClipWith({corner.x, corner.y, corner.x + data.DisplaySize.x, corner.y + data.DisplaySize.y});
  return bounds;
}

ImRect snap_outwards(const ImRect& box, float scale) {
  return {std::floor(box.Min.x * scale) / scale, std::floor(box.Min.y * scale) / scale,
          std::ceil(box.Max.x * scale) / scale, std::ceil(box.Max.y * scale) / scale};
}

void take_fingerprint(Run& run) {
  run.fingerprint = 0;
  const auto mix = [&](const auto& value) {
    const std::string_view bytes(reinterpret_cast<const char*>(&value), sizeof value);
    run.fingerprint = run.fingerprint * 31 + std::hash<std::string_view>()(bytes);
  };
  // To 1/256 of a pixel, which is as fine as a rasteriser sees, so that moving a window seldom changes it.
  const auto place = [&](ImVec2 at) {
    return std::array{std::lrint((at.x - run.box.Min.x) * 256), std::lrint((at.y - run.box.Min.y) * 256)};
  };
  for (const Command& command : run.commands) {
    const ImDrawCmd& draw = *command.draw;
    run.foreign |= draw.UserCallback ? !is_state_change(draw) : !draw.TexRef._TexData;
    ImRect clip(draw.ClipRect);
    clip.ClipWithFull(run.box);
    mix(std::array{place(clip.Min), place(clip.Max)});
    mix(draw.UserCallback);
    mix(draw.TexRef._TexData ? draw.TexRef._TexData->UniqueID : 0);
    for_each_vertex(command, [&](ImDrawVert vertex) {
      const auto [x, y] = place(vertex.pos);
      vertex.pos = ImVec2(x, y);
      mix(vertex);
    });
  }
}

}  // namespace

bool is_state_change(const ImDrawCmd& draw) {
  const ImGuiPlatformIO& io = ImGui::GetPlatformIO();
  return draw.UserCallback == io.DrawCallback_ResetRenderState ||
         draw.UserCallback == ImDrawCallback_ResetRenderState ||
         draw.UserCallback == io.DrawCallback_SetSamplerLinear ||
         draw.UserCallback == io.DrawCallback_SetSamplerNearest;
}

std::vector<Run> split_into_runs(const ImDrawData& data, const std::function<bool(ImGuiID)>& is_styled) {
  std::unordered_map<const ImDrawList*, const ImGuiWindow*> owners;
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows)
    if (window->RootWindow && is_styled(window->RootWindow->ID)) owners[window->DrawList] = window->RootWindow;

  std::vector<Run> runs;
  std::uint32_t vertices = 0, indices = 0, commands = 0;
  for (const ImDrawList* list : data.CmdLists) {
    for (const ImDrawCmd& draw : list->CmdBuffer) {
      if (draw.ElemCount == 0 && !draw.UserCallback) continue;
      const ImGuiWindow* owner = is_veil(draw, data) ? nullptr : owners[list];
      if (runs.empty() || runs.back().window != owner) runs.push_back({.window = owner});
      runs.back().commands.push_back({list, &draw, vertices + draw.VtxOffset, indices + draw.IdxOffset, commands++});
    }
    vertices += list->VtxBuffer.Size;
    indices += list->IdxBuffer.Size;
  }
  for (Run& run : runs) run.box = snap_outwards(bounds_of(run, data), data.FramebufferScale.x);
  std::erase_if(runs, [](const Run& run) { return run.box.GetWidth() <= 0 || run.box.GetHeight() <= 0; });
  for (Run& run : runs) take_fingerprint(run);
  return runs;
}

}  // namespace lacquer::imgui
