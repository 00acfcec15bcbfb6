#pragma once

#include <lacquer/layer_tree.h>

namespace lacquer::ui {

/// The version of `*.ui.json` that this library reads.
inline constexpr int format_version = 1;

struct DocumentDesc {
  /// Give it a `read_image` if the document shows images.
  Library library = Library();
  /// A faulty style is then left out with a warning, as a running program wants. Otherwise it is an error.
  bool live = false;
  /// For `parse`: where the text would be saved. Its paths are taken from there, or else from the current folder.
  std::string path;
};

/// What a document says of itself.
struct Header {
  std::string title;
  Size size{1280, 720};  ///< In logical pixels.
  double scale = 1;      ///< Physical pixels to a logical one, in a file that is drawn from it.
  double duration = 3;   ///< In seconds.
  ColorSpace blend_space = ColorSpace::srgb;
};

/// What a line of the protocol in docs/ui-files.md came to.
struct Reply {
  std::string answer;  ///< One line of JSON. Empty for an update, after which the frame is to be drawn.
  bool quit = false;
};

/// Boxes, images and text, with timed changes, as a LayerTree that a Compositor draws. Not thread-safe.
class Document {
 public:
  /// Reads and checks all of it, with its timeline, shaders, fonts and images. Needs no device.
  [[nodiscard]] static Result<Document> load(const std::string& path, const DocumentDesc& desc = {});
  /// The same for text.
  [[nodiscard]] static Result<Document> parse(std::string json, const DocumentDesc& desc = {});
  ~Document();
  Document(Document&&) noexcept;
  Document& operator=(Document&&) noexcept;

  [[nodiscard]] const Header& header() const;
  [[nodiscard]] std::size_t node_count() const;
  /// How many changes have been made, from the timeline or `receive`.
  [[nodiscard]] std::size_t change_count() const;
  /// The same tree for as long as the document lives.
  [[nodiscard]] LayerTree& tree();

  /// Lays it out again for another logical size.
  Result<> resize(double width, double height);

  /// Makes the timeline's changes up to `time`, which must not go back. A morph starts from the last picture drawn, so
  /// for an exact one give a `draw` that draws the tree at the time it is given.
  Result<> play_to(double time, const std::function<Result<>(double time)>& draw = {});

  /// Acts on a line from a program that drives the document.
  Result<Reply> receive(std::string line);

  /// What was left out of styles since the last call.
  [[nodiscard]] std::vector<StyleWarning> take_warnings();

 private:
  struct State;
  explicit Document(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace lacquer::ui
