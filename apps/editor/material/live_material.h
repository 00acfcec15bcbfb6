#pragma once

#include "editor/material/flow.h"
#include "editor/material/work.h"

namespace lacquer::editor::nodes {

/// Compiles the work whenever what it computes has changed.
class LiveMaterial {
 public:
  explicit LiveMaterial(MaterialLibrary materials) : materials_(std::move(materials)) {}

  /// `now` is in seconds. During a gesture, compiles are spaced so that they take a small share of the time.
  void update(const Work& work, const std::filesystem::path& path, double now);
  /// After a change to any file, or to `trial`.
  void invalidate();

  MaterialRef material;  ///< The last good one. Null if there has been none.
  std::optional<Diagnostic> error;
  std::optional<GraphFault> fault;

  /// What was compiled, which for a function is its trial.
  MaterialGraph graph;
  std::unordered_map<Id, std::size_t> digests;
  Trial trial;

  /// Of an instance, if they can be found.
  MaterialRef master;
  std::filesystem::path master_path;

 private:
  void compile(const Work& work, const std::filesystem::path& path);
  Result<MaterialRef> instantiate(const MaterialFile& file, const std::filesystem::path& path);
  void take(Result<MaterialRef> result);

  MaterialLibrary materials_;
  std::uint64_t revision_ = 0, epoch_ = 0;
  std::string compiled_;  ///< Tells what `material` or `error` came from.
  double next_turn_ = 0;
};

}  // namespace lacquer::editor::nodes
