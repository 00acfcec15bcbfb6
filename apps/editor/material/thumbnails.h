#pragma once

#include <lacquer/canvas.h>
#include <lacquer/scene_renderer.h>

#include "editor/material/flow.h"
#include "editor/workbench.h"

namespace lacquer::editor::nodes {

/// Small pictures of what nodes give. Only those that are asked for are made, a few to a frame, and each again only
/// when something that feeds its node changes.
class Thumbnails {
 public:
  Thumbnails(Workbench& bench, MaterialLibrary materials);

  /// For this frame: the last picture of the node, if it has one.
  std::optional<ImTextureRef> picture(const PinAt& output);
  /// After that, for the same frame. `digests` are those of `graph`.
  void update(const MaterialGraph& graph, const std::unordered_map<Id, std::size_t>& digests, const std::string& path);
  /// Instead, while the graph is changing.
  void wait() { wanted_.clear(); }

 private:
  struct Subject {
    std::size_t digest = 0;
    std::string pin;

    bool operator==(const Subject&) const = default;
  };
  struct Thumbnail {
    Subject subject;
    std::optional<Canvas> canvas;  ///< Nothing if the node does not compile.
  };
  /// The one whose pipeline is being compiled.
  struct Job {
    Id node = 0;
    Subject subject;
    Result<Scene> scene;
    Result<Canvas> canvas;
  };

  /// Says whether the job is over.
  bool advance();

  Workbench& bench_;
  MaterialLibrary materials_;
  SceneRenderer renderer_;
  std::unordered_map<Id, Thumbnail> thumbnails_;
  std::vector<PinAt> wanted_;
  std::optional<Job> job_;
};

}  // namespace lacquer::editor::nodes
