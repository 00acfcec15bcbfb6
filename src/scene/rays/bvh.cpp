#include "scene/rays/bvh.h"

#include <embree4/rtcore.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <numeric>

#include "base/failure.h"

namespace lacquer::scene::rays {
namespace {

constexpr int slots = 8;
constexpr int hull_levels = 5;

struct Recipe {
  std::uint32_t most_items;  ///< In a slot.
  float item_cost;           ///< That of a node is 1.
  std::uint32_t most_levels;
  bool items_are_nodes;
};

/// A node of the binary tree that Embree builds, with what it takes to collapse that into the wide tree of the least
/// expected cost (Ylitie, Karras and Laine 2017).
struct Binary {
  Bounds bounds;
  std::array<const Binary*, 2> children{};  ///< Null for one item.
  std::uint32_t item = 0;
  std::uint32_t count = 1;
  bool is_leaf = true;                   ///< Whether, given one slot, it is best as bare items.
  std::array<float, slots - 1> costs{};  ///< Of the subtree, spread over at most 1 to 7 slots.
};

float area_of(const Bounds& bounds) {
  const glm::vec3 size = bounds.high - bounds.low;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Split {
  int left = 0;
  float cost = 0;
};

/// The best way to share `count` slots between the node's children. Of equal ones, it is the most even.
Split split_of(const Binary& node, int count) {
  const auto with = [&](int left) {
    return Split{left, node.children[0]->costs[left - 1] + node.children[1]->costs[count - left - 1]};
  };
  Split best = with(count / 2);
  for (int left = 1; left < count; ++left)
    if (const Split other = with(left); other.cost < best.cost) best = other;
  return best;
}

Binary* allocate(RTCThreadLocalAllocator allocator) {
  return new (rtcThreadLocalAlloc(allocator, sizeof(Binary), alignof(Binary))) Binary;
}

void* make_leaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* item, std::size_t, void* recipe) {
  Binary* leaf = allocate(allocator);
  leaf->bounds = {{item->lower_x, item->lower_y, item->lower_z}, {item->upper_x, item->upper_y, item->upper_z}};
  leaf->item = item->primID;
  leaf->costs.fill(area_of(leaf->bounds) * static_cast<const Recipe*>(recipe)->item_cost);
  return leaf;
}

void join(void* parent, void** children, unsigned, void* user) {
  const Recipe& recipe = *static_cast<const Recipe*>(user);
  Binary& node = *static_cast<Binary*>(parent);
  node.children = {static_cast<Binary*>(children[0]), static_cast<Binary*>(children[1])};
  node.count = node.children[0]->count + node.children[1]->count;
  for (const Binary* child : node.children) node.bounds.add(child->bounds);

  const float area = area_of(node.bounds);
  const float as_node = area + split_of(node, slots).cost;
  const float as_leaf = area * static_cast<float>(node.count) * recipe.item_cost;
  node.is_leaf = node.count <= recipe.most_items && as_leaf <= as_node;
  node.costs[0] = node.is_leaf ? as_leaf : as_node;
  for (int count = 2; count < slots; ++count)
    node.costs[count - 1] = std::min(node.costs[count - 2], split_of(node, count).cost);
}

void spread(const Binary& node, int count, std::vector<const Binary*>& out) {
  if (count == 1 || !node.children[0] || (count < slots && node.costs[0] < split_of(node, count).cost)) {
    out.push_back(&node);
    return;
  }
  const int left = split_of(node, count).left;
  spread(*node.children[0], left, out);
  spread(*node.children[1], count - left, out);
}

using Slots = std::array<const Binary*, slots>;

/// Gives each child the slot whose bits best say on which sides of the parent it lies.
Slots arrange(const Binary& parent) {
  std::vector<const Binary*> children;
  spread(parent, slots, children);
  std::array<std::array<float, slots>, slots> fits{};
  for (std::size_t child = 0; child < children.size(); ++child) {
    const glm::vec3 off = children[child]->bounds.centre() - parent.bounds.centre();
    for (int slot = 0; slot < slots; ++slot)
      fits[child][slot] = (slot & 1 ? off.x : -off.x) + (slot & 2 ? off.y : -off.y) + (slot & 4 ? off.z : -off.z);
  }
  std::array<std::size_t, slots> holders;
  std::ranges::iota(holders, 0);
  for (int round = 0; round < 3; ++round)
    for (int a = 0; a < slots; ++a)
      for (int b = 0; b < a; ++b)
        if (fits[holders[a]][b] + fits[holders[b]][a] > fits[holders[a]][a] + fits[holders[b]][b])
          std::swap(holders[a], holders[b]);

  Slots arranged{};
  for (int slot = 0; slot < slots; ++slot)
    if (holders[slot] < children.size()) arranged[slot] = children[holders[slot]];
  return arranged;
}

/// Words 0 and 2 to 4 of a node, and the last number of word 1.
void write_boxes(const Bounds& whole, const Slots& children, std::span<Word> node) {
  constexpr double margin = 1.0 / 64;  // In steps. It covers the rounding of the shader's sums.
  const glm::vec3 size = whole.high - whole.low;
  const float least = std::max(std::max({size.x, size.y, size.z}) * 0x1p-20F, 1e-30F);
  glm::vec3 origin{};
  glm::uvec3 step_bits{};
  for (int axis = 0; axis < 3; ++axis) {
    origin[axis] = whole.low[axis] - (size[axis] + least) / 4096;
    const float span = std::max(whole.high[axis] - origin[axis], least);
    step_bits[axis] = (std::bit_cast<std::uint32_t>(span / 254.9F) + 0xFFFF) & 0xFFFF0000;
    const auto steps_to = [&](double side) { return (side - origin[axis]) / std::bit_cast<float>(step_bits[axis]); };
    std::array<std::uint8_t, 2 * slots> sides{};
    for (int slot = 0; slot < slots; ++slot) {
      if (!children[slot]) continue;
      const Bounds& box = children[slot]->bounds;
      sides[slot] = static_cast<std::uint8_t>(std::max(std::floor(steps_to(box.low[axis]) - margin), 0.0));
      sides[slots + slot] = static_cast<std::uint8_t>(std::min(std::ceil(steps_to(box.high[axis]) + margin), 255.0));
    }
    node[2 + axis] = std::bit_cast<Word>(sides);
  }
  node[0] = word_of(origin, step_bits.x >> 16 | step_bits.y);
  node[1][3] = step_bits.z;
}

class Writer {
 public:
  Writer(const Recipe& recipe, const Binary& root) : recipe_(recipe) {
    tree.nodes.resize(node_words);
    if (recipe.items_are_nodes) tree.items.resize(root.count);
    write(root, 0, 1);
    if (recipe.items_are_nodes) return;
    const auto words = static_cast<std::uint32_t>(tree.nodes.size());
    for (std::uint32_t node = 0; node < words; node += node_words) tree.nodes[node + 1][1] += words;
  }

  Tree tree;

 private:
  bool is_node(const Binary* child) const { return child && (recipe_.items_are_nodes || !child->is_leaf); }

  void list_items(const Binary& leaf) {
    if (!leaf.children[0]) return tree.items.push_back(leaf.item);
    for (const Binary* child : leaf.children) list_items(*child);
  }

  void write(const Binary& source, std::uint32_t address, std::uint32_t level) {
    if (level > recipe_.most_levels)
      fail(Code::limit, {}, "the scene's sizes are too uneven for rays to be traced through it");
    const Slots children = arrange(source);
    auto next = static_cast<std::uint32_t>(tree.nodes.size());
    Word links{next, triangle_words * static_cast<std::uint32_t>(tree.items.size())};
    for (int slot = 0; slot < slots; ++slot) {
      if (is_node(children[slot])) {
        links[2] |= 1U << (24 + slot);
      } else if (children[slot]) {
        links[2] |= ((1U << children[slot]->count) - 1) << (3 * slot);
        list_items(*children[slot]);
      }
    }
    tree.nodes[address + 1] = links;
    write_boxes(source.bounds, children, std::span(tree.nodes).subspan(address));
    tree.nodes.resize(next + node_words * std::popcount(links[2] >> 24));

    for (const Binary* child : children) {
      if (!is_node(child)) continue;
      if (child->is_leaf)
        tree.items[child->item] = next;
      else
        write(*child, next, level + 1);
      next += node_words;
    }
  }

  const Recipe& recipe_;
};

void list_hull(const Binary& node, int levels, std::vector<Bounds>& hull) {
  if (levels == 0 || !node.children[0]) return hull.push_back(node.bounds);
  for (const Binary* child : node.children) list_hull(*child, levels - 1, hull);
}

/// It is never released, since Embree's threads may be gone before static objects are.
RTCDevice embree() {
  static RTCDevice device = rtcNewDevice(nullptr);
  if (!device) fail(Code::unsupported, {}, "Embree cannot run on this processor");
  return device;
}

Tree build(std::span<const Bounds> boxes, Recipe recipe) {
  std::vector<RTCBuildPrimitive> items;
  items.reserve(boxes.size());
  for (const auto& [low, high] : boxes)
    items.push_back({low.x, low.y, low.z, 0, high.x, high.y, high.z, static_cast<unsigned>(items.size())});

  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(embree()), rtcReleaseBVH);
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.maxDepth = 128;
  arguments.maxLeafSize = 1;
  arguments.bvh = memory.get();
  arguments.primitives = items.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = items.size();
  arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned, void*) -> void* {
    return allocate(allocator);
  };
  arguments.setNodeChildren = join;
  arguments.setNodeBounds = [](void*, const RTCBounds**, unsigned, void*) {};
  arguments.createLeaf = make_leaf;
  arguments.userPtr = &recipe;
  const auto* root = static_cast<const Binary*>(rtcBuildBVH(&arguments));
  if (!root) fail(Code::limit, {}, fmt::format("Embree cannot build a tree of {} boxes", boxes.size()));
  Tree tree = Writer(recipe, *root).tree;
  list_hull(*root, hull_levels, tree.hull);
  return tree;
}

}  // namespace

bool Bounds::is_usable() const {
  constexpr glm::vec3 furthest(1e15F);
  return glm::all(glm::lessThan(-furthest, low)) && glm::all(glm::lessThanEqual(low, high)) &&
         glm::all(glm::lessThan(high, furthest));
}

Tree build_mesh_tree(std::span<const Bounds> triangles) {
  return build(triangles, {.most_items = 3, .item_cost = 0.6F, .most_levels = most_mesh_levels});
}

Tree build_top_tree(std::span<const Bounds> instances) {
  return build(instances, {.most_items = 1, .item_cost = 1, .most_levels = most_top_levels, .items_are_nodes = true});
}

}  // namespace lacquer::scene::rays
