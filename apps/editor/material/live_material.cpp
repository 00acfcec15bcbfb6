#include "editor/material/live_material.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "editor/material/values.h"

namespace lacquer::editor::nodes {
namespace {

namespace fs = std::filesystem;

/// Of the time that a gesture lasts.
constexpr double compile_share = 0.25;

/// The paths in materials start from the nearest folder, at or above theirs, in which they exist.
std::optional<fs::path> find_from(const fs::path& folder, std::string written) {
  std::ranges::replace(written, '\\', '/');
  std::error_code ignored;
  for (fs::path root = folder;; root = root.parent_path()) {
    if (fs::is_regular_file(root / written, ignored)) return root / written;
    if (!root.has_relative_path()) break;
  }
  return fs::is_regular_file(written, ignored) ? std::optional(written) : std::nullopt;
}

}  // namespace

void LiveMaterial::invalidate() {
  revision_ = 0;
  ++epoch_;
}

void LiveMaterial::update(const Work& work, const fs::path& path, double now) {
  if (revision_ == work.revision() || (work.has_changes() && now < next_turn_)) return;
  revision_ = work.revision();
  const auto start = std::chrono::steady_clock::now();
  if (work.file().kind == MaterialFile::Kind::instance)
    take(instantiate(work.file(), path));
  else
    compile(work, path);
  next_turn_ = now + std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / compile_share;
}

void LiveMaterial::compile(const Work& work, const fs::path& path) {
  graph = work.steered() ? with_knob(work.graph(), work.catalogue(), *work.steered()) : work.graph();
  if (work.file().kind == MaterialFile::Kind::function) graph = on_trial(std::move(graph), trial);
  digests = digests_of(graph, work.catalogue(), epoch_);
  const Node* output = first_of_type(graph, "output/");
  const std::string key = fmt::format("{} {} {} {} {} {} {}", output ? digests.at(output->id) : 0, epoch_,
                                      graph.nodes.size(), std::to_underlying(graph.domain),
                                      std::to_underlying(graph.coverage), graph.cutoff, graph.double_sided);
  if (std::exchange(compiled_, key) != key) take(materials_.compile(graph, path.string(), &fault));
}

Result<MaterialRef> LiveMaterial::instantiate(const MaterialFile& file, const fs::path& path) {
  master = nullptr;
  fault.reset();
  compiled_.clear();
  master_path = find_from(path.parent_path(), file.master).value_or(fs::path());
  if (master_path.empty())
    return std::unexpected(Diagnostic{Code::io, fmt::format("there is no master '{}'", file.master), "choose another"});
  return materials_.find(master_path.string()).and_then([&](const MaterialRef& found) {
    master = found;
    std::vector<Setting> settings;
    for (const Param& param : master->params)
      if (const auto given = file.overrides.find(param.name); given != file.overrides.end())
        settings.push_back({param.name, to_value(cast(given->second, pin_type_of(param)))});
    return with_values(master, settings);
  });
}

void LiveMaterial::take(Result<MaterialRef> result) {
  error = result ? std::nullopt : std::optional(result.error());
  if (result) material = *std::move(result);
}

}  // namespace lacquer::editor::nodes
