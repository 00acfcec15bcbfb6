// The CPU time of one frame of the material editor's canvas, with 500 nodes. It needs no device.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "editor/material/graph_canvas.h"
#include "editor/shell/theme.h"
#include "editor/widgets.h"

namespace {

using namespace lacquer;
using namespace lacquer::editor;
using namespace lacquer::editor::nodes;

constexpr int columns = 28, node_count = 500, frames = 200;

/// Nodes of assorted types in a grid, each with two wires from the column before.
void fill(Work& work) {
  constexpr const char* types[] = {"math/add",      "color/lerp",      "procedural/noise_perlin",
                                   "math/multiply", "math/smoothstep", "texture/sample"};
  constexpr int rows = (node_count + columns - 1) / columns;
  MaterialGraph& graph = work.change("Fill").graph;
  std::mt19937 random(1);
  for (int i = 0; i < node_count; ++i) {
    const int column = i / rows;
    const Id id = add_node(graph, types[random() % std::size(types)], {230.0F * column, 210.0F * (i % rows)});
    const std::vector<Pin>& inputs = work.catalogue().type(graph.nodes.back().type)->inputs;
    for (std::size_t pin = 0; column > 0 && pin < 2 && !inputs[pin].is_setting; ++pin) {
      const Node& source = graph.nodes[(column - 1) * rows + random() % rows];
      connect(graph, {source.id, work.catalogue().type(source.type)->outputs[0].name}, {id, inputs[pin].name});
    }
  }
}

void measure(Work& work, ImVec2 size, bool moves) {
  GraphCanvas canvas(work, {.thumbnail = [](const PinAt& output) { return ImTextureRef(output.node); }});
  ImGui::GetIO().DisplaySize = size;
  ImGui::GetIO().AddMousePosEvent(size.x / 2, size.y / 2);
  std::vector<double> times;
  for (int frame = 0; frame < frames; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    if (moves) move(work.change("Move").graph, {.nodes = {node_count / 2}}, {frame % 2 ? 1.0F : -1.0F, 0});
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(size);
    ImGui::Begin("graph", nullptr, ImGuiWindowFlags_NoDecoration);
    canvas.draw();
    ImGui::End();
    ImGui::Render();
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  fmt::println("{:4}x{:<4} {:14} {:7} vertices  median {:.2f} ms  95% {:.2f} ms", size.x, size.y,
               moves ? "moving a node" : "still", ImGui::GetDrawData()->TotalVtxCount, times[frames / 2],
               times[frames * 95 / 100]);
}

}  // namespace

int main() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags = ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  WidgetState widgets{.fonts = load_fonts()};
  io.UserData = &widgets;
  apply_theme(1);

  Work work;
  work.set_catalogue(Catalogue::read(MaterialLibrary(), {}));
  fill(work);
  fmt::println("{} nodes and {} wires, all in view", work.graph().nodes.size(), work.graph().wires.size());
  // The last is large enough for every label and value to be drawn.
  for (const ImVec2 size : {ImVec2(1280, 720), {1920, 1080}, {2560, 1440}, {3840, 2160}})
    for (const bool moves : {false, true}) measure(work, size, moves);
  ImGui::DestroyContext();
}
