#include "editor/material/work.h"

#include <utility>

#include "editor/material/arrange.h"
#include "editor/material/remarks.h"

namespace lacquer::editor::nodes {

const Result<>& Work::follow(const Document& document) {
  if (std::exchange(followed_, document.revision()) == document.revision()) return state_;
  label_.clear();
  steered_.reset();
  return state_ = parse_material_file(document.text(), document.path().string()).transform([&](MaterialFile file) {
    if (!written_.contains(std::hash<std::string>()(document.text()))) spread(file.graph, catalogue_);
    committed_ = file_ = std::move(file);
    ++revision_;
  });
}

void Work::commit(Document& document, std::uint64_t gesture) {
  if (!has_changes()) return;
  std::string label = std::exchange(label_, {});
  steered_.reset();
  ++revision_;
  if (file_ == committed_ || followed_ != document.revision()) return;
  document.edit(with_remarks_of(document.text(), to_json(file_)), std::move(label), gesture);
  written_.insert(std::hash<std::string>()(document.text()));
  followed_ = document.revision();
  committed_ = file_;
}

void Work::revert() {
  if (has_changes()) change(label_) = committed_;
}

MaterialFile& Work::change(std::string label) {
  label_ = std::move(label);
  ++revision_;
  return file_;
}

void Work::set(const PinAt& input, const std::optional<PinValue>& value) {
  set_value(change(in_words(input.pin)).graph, input, value);
  steered_ = input;
}

void Work::set_catalogue(Catalogue catalogue) {
  catalogue_ = std::move(catalogue);
  ++revision_;
}

const Node* Work::chosen_node() const {
  const bool is_one = selection.nodes.size() == 1 && selection.comments.empty();
  return is_one ? find_node(graph(), *selection.nodes.begin()) : nullptr;
}

}  // namespace lacquer::editor::nodes
