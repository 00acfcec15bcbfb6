#include "editor/material/thumbnails.h"

#include <lacquer/scene_file.h>

#include <chrono>

namespace lacquer::editor::nodes {
namespace {

constexpr Size picture_size{128, 128};
/// No job is begun after this much of a frame.
constexpr std::chrono::milliseconds budget(3);

}  // namespace

Thumbnails::Thumbnails(Workbench& bench, MaterialLibrary materials)
    : bench_(bench), materials_(std::move(materials)), renderer_(bench.device, {.offline = bench.offline}) {}

std::optional<ImTextureRef> Thumbnails::picture(const PinAt& output) {
  wanted_.push_back(output);
  const auto found = thumbnails_.find(output.node);
  if (found == thumbnails_.end() || !found->second.canvas) return std::nullopt;
  return bench_.ui.image(found->second.canvas->texture());
}

void Thumbnails::update(const MaterialGraph& graph, const std::unordered_map<Id, std::size_t>& digests,
                        const std::string& path) {
  const auto deadline = std::chrono::steady_clock::now() + budget;
  const std::vector<PinAt> wanted = std::exchange(wanted_, {});
  std::erase_if(thumbnails_, [&](const auto& each) { return !digests.contains(each.first); });
  if (job_ && !advance()) return;
  for (const auto& [node, pin] : wanted) {
    if (!digests.contains(node)) continue;
    const Subject subject{digests.at(node), pin};
    if (thumbnails_[node].subject == subject) continue;
    if (!bench_.offline && std::chrono::steady_clock::now() > deadline) return bench_.keep_busy();
    const auto stage = [&](const MaterialRef& material) {
      return preview_scene(material, Primitive::quad, materials_);
    };
    job_ = {node, subject, materials_.preview(graph, node, pin, path).and_then(stage),
            Canvas::create(bench_.device, picture_size)};
    if (!advance()) return;
  }
}

bool Thumbnails::advance() {
  bench_.keep_busy();
  SceneReport report;
  const auto record = [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
    return renderer_.record(encoder, *job_->scene, {.target = target}).transform([&](SceneReport made) {
      report = std::move(made);
    });
  };
  const bool is_drawn = job_->scene && job_->canvas && job_->canvas->draw(record) && !report.error;
  if (is_drawn && !report.settled) return false;
  thumbnails_[job_->node] = {job_->subject, is_drawn ? std::optional(*job_->canvas) : std::nullopt};
  job_.reset();
  return true;
}

}  // namespace lacquer::editor::nodes
