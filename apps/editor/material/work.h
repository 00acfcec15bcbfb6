#pragma once

#include <unordered_set>

#include "editor/document.h"
#include "editor/material/edits.h"

namespace lacquer::editor::nodes {

/// The material that is being edited. It is changed here, and put into its document when a gesture ends.
class Work {
 public:
  /// Takes up the document's text, unless it has already. If that fails, the file stays as it was.
  const Result<>& follow(const Document& document);
  /// Makes the changes since the last call one edit.
  void commit(Document& document, std::uint64_t gesture = 0);
  /// Drops them instead.
  void revert();
  bool has_changes() const { return !label_.empty(); }

  const MaterialFile& file() const { return file_; }
  const MaterialGraph& graph() const { return file_.graph; }
  /// `label` is for Undo.
  MaterialFile& change(std::string label);
  /// The same for one input. It is `steered` until the commit.
  void set(const PinAt& input, const std::optional<PinValue>& value);
  const std::optional<PinAt>& steered() const { return steered_; }

  const Catalogue& catalogue() const { return catalogue_; }
  void set_catalogue(Catalogue catalogue);

  /// Goes up whenever the file or the catalogue may have changed.
  std::uint64_t revision() const { return revision_; }

  /// The one node that is selected, if that is all. Otherwise null.
  const Node* chosen_node() const;
  Selection selection;  ///< May name what is gone.

 private:
  MaterialFile file_, committed_;
  Catalogue catalogue_;
  Result<> state_;
  std::string label_;
  std::optional<PinAt> steered_;
  std::uint64_t revision_ = 1, followed_ = 0;
  std::unordered_set<std::size_t>
      written_;  ///< Hashes of the texts that it made, whose nodes are where the user wants.
};

}  // namespace lacquer::editor::nodes
