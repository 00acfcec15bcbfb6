#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/material/arrange.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "editor/material/diagram.h"

namespace lacquer::editor::nodes {
namespace {

constexpr float column_gap = 56, row_gap = 20;
/// What `spread` leaves for a wire.
constexpr float least_column_gap = 40;

/// A node, or a comment with all that is in it, while it is being placed.
struct Block {
  ImRect rect;
  Selection members;
  std::size_t column = 0;  ///< From the right.
  float top = 0;
  float aim = 0;  ///< The mean height of the pins that it feeds. In that order, the fewest wires cross.
};

/// A wire between blocks, with the heights of its ends below their tops.
struct Tie {
  std::size_t to = 0;
  float from_y = 0, to_y = 0;
};

/// Moves a column's blocks as little as it can, by least squares, so that none overlap: runs that touch are pooled.
void stack(std::vector<Block*>& column) {
  std::ranges::stable_sort(column, {}, &Block::aim);
  struct Run {
    float count = 0, top = 0, height = 0;
  };
  std::vector<Run> runs;
  for (const Block* block : column) {
    Run run{1, block->top, block->rect.GetHeight() + row_gap};
    for (; !runs.empty() && runs.back().top + runs.back().height > run.top; runs.pop_back()) {
      const Run& above = runs.back();
      const float count = above.count + run.count;
      run = {count, std::lerp(above.top, run.top - above.height, run.count / count), above.height + run.height};
    }
    runs.push_back(run);
  }
  auto next = column.begin();
  for (Run run : runs) {
    for (; run.count > 0; --run.count, ++next) {
      (*next)->top = run.top;
      run.top += (*next)->rect.GetHeight() + row_gap;
    }
  }
}

/// Layers after Sugiyama, Tagawa and Toda (1981): each block is one column left of the last that it feeds, and level
/// with the pins that it feeds. The rightmost column stays where it is.
void arrange(MaterialGraph& graph, const Diagram& diagram, std::vector<Block> blocks) {
  std::unordered_map<Id, std::size_t> block_of;
  for (std::size_t i = 0; i < blocks.size(); ++i)
    for (const Id node : blocks[i].members.nodes) block_of[node] = i;
  std::vector<std::vector<Tie>> ties(blocks.size());
  std::vector<Edge> backwards;
  for (const Link& link : diagram.links) {
    const Box &source = diagram.boxes[link.from], &target = diagram.boxes[link.to];
    if (!block_of.contains(source.id) || !block_of.contains(target.id)) continue;
    const std::size_t from = block_of.at(source.id), to = block_of.at(target.id);
    if (from == to) continue;
    ties[from].push_back({to, source.rect.Min.y + source.outputs[link.output].at.y - blocks[from].rect.Min.y,
                          target.rect.Min.y + target.inputs[link.input].at.y - blocks[to].rect.Min.y});
    backwards.emplace_back(to, from);
  }

  std::vector<std::vector<Block*>> columns;
  for (const std::size_t index : flow_order(blocks.size(), backwards)) {
    Block& block = blocks[index];
    for (const Tie& tie : ties[index]) block.column = std::max(block.column, blocks[tie.to].column + 1);
    columns.resize(std::max(columns.size(), block.column + 1));
    columns[block.column].push_back(&block);
  }

  float right = -FLT_MAX;
  for (const Block& block : blocks) right = std::max(right, block.rect.Max.x);
  for (std::vector<Block*>& column : columns) {
    float width = 0;
    for (Block* block : column) {
      const std::vector<Tie>& own = ties[block - blocks.data()];
      float aim = 0, outlet = 0;
      for (const Tie& tie : own) {
        aim += (blocks[tie.to].top + tie.to_y) / own.size();
        outlet += tie.from_y / own.size();
      }
      block->aim = own.empty() ? block->rect.Min.y : aim;
      block->top = block->aim - outlet;
      width = std::max(width, block->rect.GetWidth());
    }
    stack(column);
    for (const Block* block : column) {
      const Vec2 by{right - block->rect.Max.x, block->top - block->rect.Min.y};
      move(graph, block->members, by);
    }
    right -= width + column_gap;
  }
}

/// What each comment holds, from the smallest comment.
std::vector<std::pair<Comment*, Selection>> contents_of_comments(MaterialGraph& graph, const Diagram& diagram) {
  std::vector<std::pair<Comment*, Selection>> all;
  for (Comment& comment : graph.comments) {
    Selection contents = with_contents(graph, diagram, {.comments = {comment.id}});
    contents.comments.erase(comment.id);
    all.emplace_back(&comment, std::move(contents));
  }
  std::ranges::stable_sort(all, {}, [](const auto& each) { return rect_of(*each.first).GetArea(); });
  return all;
}

void fit(Comment& comment, const ImRect& contents) {
  if (!contents.IsInverted()) comment.rect = comment_around(contents);
}

/// Indices of boxes, by where they start along an axis.
std::vector<std::size_t> sorted_along(const std::vector<Box>& boxes, int axis) {
  std::vector<std::size_t> order(boxes.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return boxes[index].rect.Min[axis]; });
  return order;
}

bool any_overlap(const std::vector<Box>& boxes) {
  const std::vector<std::size_t> order = sorted_along(boxes, 0);
  for (auto left = order.begin(); left != order.end(); ++left)
    for (auto right = left + 1; right != order.end() && boxes[*right].rect.Min.x < boxes[*left].rect.Max.x; ++right)
      if (boxes[*left].rect.Overlaps(boxes[*right].rect)) return true;
  return false;
}

/// Until every wire that ran to the right has room to. Whatever is further right goes along, so columns stay columns.
void push_right(Diagram& diagram) {
  std::vector<Box>& boxes = diagram.boxes;
  std::map<float, std::vector<std::size_t>> columns;
  std::vector<std::vector<std::size_t>> sources(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) columns[boxes[i].rect.Min.x].push_back(i);
  for (const Link& link : diagram.links)
    if (boxes[link.from].rect.Min.x < boxes[link.to].rect.Min.x) sources[link.to].push_back(link.from);
  float shift = 0;
  for (const auto& [x, column] : columns) {
    for (const std::size_t index : column)
      for (const std::size_t source : sources[index])
        shift = std::max(shift, boxes[source].rect.Max.x + least_column_gap - x);
    for (const std::size_t index : column) boxes[index].rect.TranslateX(shift);
  }
}

void push_down(std::vector<Box>& boxes) {
  std::multimap<float, ImRect> floors;  // By their left sides: those that nothing is straight under yet.
  float widest = 0;
  for (const std::size_t index : sorted_along(boxes, 1)) {
    ImRect& rect = boxes[index].rect;
    widest = std::max(widest, rect.GetWidth());
    for (auto each = floors.lower_bound(rect.Min.x - widest - row_gap);
         each != floors.end() && each->first < rect.Max.x + row_gap;) {
      const ImRect& above = each->second;
      if (above.Max.x + row_gap > rect.Min.x) rect.TranslateY(std::max(above.Max.y + row_gap - rect.Min.y, 0.0F));
      each = above.Min.x >= rect.Min.x && above.Max.x <= rect.Max.x ? floors.erase(each) : std::next(each);
    }
    floors.emplace(rect.Min.x, rect);
  }
}

}  // namespace

void tidy(MaterialGraph& graph, const Catalogue& catalogue) {
  Diagram diagram(graph, catalogue);
  std::vector<Selection> loose;  // What no comment has been closed round yet.
  loose.reserve(graph.nodes.size());
  for (const Node& node : graph.nodes) loose.push_back({.nodes = {node.id}});
  const auto arrange_within = [&](const Selection& scope) {
    const auto is_outside = [&](const Selection& each) {
      return !std::ranges::includes(scope.nodes, each.nodes) || !std::ranges::includes(scope.comments, each.comments);
    };
    std::vector<Block> blocks;
    Selection taken;
    for (const Selection& each : std::ranges::stable_partition(loose, is_outside)) {
      blocks.push_back({bounds_of(graph, diagram, each), each});
      taken.nodes.insert_range(each.nodes);
      taken.comments.insert_range(each.comments);
    }
    loose.resize(loose.size() - blocks.size());
    arrange(graph, diagram, std::move(blocks));
    diagram = Diagram(graph, catalogue);
    return taken;
  };

  for (const auto& [comment, contents] : contents_of_comments(graph, diagram)) {
    Selection group = arrange_within(contents);
    fit(*comment, bounds_of(graph, diagram, group));
    group.comments.insert(comment->id);
    loose.push_back(std::move(group));
  }
  arrange_within(everything(graph));
}

void spread(MaterialGraph& graph, const Catalogue& catalogue) {
  Diagram diagram(graph, catalogue);
  if (!any_overlap(diagram.boxes)) return;
  const auto comments = contents_of_comments(graph, diagram);
  push_right(diagram);
  push_down(diagram.boxes);
  for (auto [node, box] : std::views::zip(graph.nodes, diagram.boxes)) node.position = {box.rect.Min.x, box.rect.Min.y};
  for (const auto& [comment, contents] : comments) fit(*comment, bounds_of(graph, diagram, contents));
}

}  // namespace lacquer::editor::nodes
