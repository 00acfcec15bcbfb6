#pragma once

#include <lacquer/ui.h>

#include <unordered_map>

#include "ui/box.h"

namespace lacquer::ui {

/// Nodes, kept in step with the layers that show them.
class Scene {
 public:
  Scene(const FilterRegistry& filters, Fonts fonts, bool live, const Field& root, Size size);

  void resize(double width, double height);
  /// One entry of a timeline or an update.
  void change(const Field& change);

  /// The box that a text or an image takes when nothing but its own style limits it.
  LayerRect measure(const Field& node);

  struct Hit {
    std::string id;
    double x, y;  ///< In the node's box.
  };
  /// The topmost node at a point, or the one that is named, and then its ancestors. Only those that have an id.
  std::vector<Hit> locate(double x, double y, const std::optional<Field>& id) const;

  std::size_t node_count() const { return by_layer_.size(); }

  LayerTree tree;
  std::vector<StyleWarning> warnings;
  std::size_t change_count = 0;

 private:
  enum class Type { node, text, image };
  struct Node {
    Type type = Type::node;
    std::string id;
    Location where;
    std::map<std::string, Field> style;
    std::optional<Field> content;  ///< Its `text` or its `src`.

    Node* parent = nullptr;
    std::size_t depth = 0;
    std::vector<std::unique_ptr<Node>> children;

    Box box;
    LayerId layer{};
    std::optional<LayerRect> rect;  ///< Once it is laid out.
    double painted_area = 0;
  };

  static Node read_node(const Field& field);
  static void merge(Node& node, const Field& field);
  Box read_box(const Node& node);

  std::unique_ptr<Node> add(const Field& field, Node* parent);
  void forget(const Node& node);
  void replace_children(Node& node, const Field& children);
  void restyle(Node& node);
  void lay_out(Node& node);

  Node& find(const Field& id) const;
  /// Fails, unless the scene is live.
  void complain(StyleWarning warning);
  void complain_of_layer(const Node& node, StyleWarning warning);

  Library library_;
  Fonts fonts_;
  bool live_;
  double width_, height_;
  double painted_area_ = 0;
  std::unordered_map<std::string, Node*> by_id_;
  std::unordered_map<LayerId, Node*> by_layer_;
  std::unique_ptr<Node> root_;
};

}  // namespace lacquer::ui
