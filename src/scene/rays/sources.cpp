#include "scene/rays/sources.h"

#include <algorithm>
#include <functional>

namespace lacquer::scene::rays {
namespace {

constexpr std::ptrdiff_t most_exact = 4;
/// With more than so many lights that have a place, a tree is quicker than trying each.
constexpr std::size_t most_listed = 6;

bool is_far(const BoundedSource& each) { return !each.bounds.is_usable(); }

bool is_sharp(const BoundedSource& each) {
  return each.source.kind == Source::Kind::lamp && (each.source.lamp.radius == 0 || !each.source.has_shadows);
}

/// Halves the lights along their longest extent, down to one for a leaf.
void fill_node(std::size_t node, std::span<BoundedSource> lights, SourceList& list) {
  if (lights.empty()) return;
  Bounds whole, centres;
  for (const BoundedSource& light : lights) {
    whole.add(light.bounds);
    centres.add({light.bounds.centre(), light.bounds.centre()});
  }
  list.sources[node / 2].children[node % 2] =
      to_array(glm::vec4(whole.centre(), glm::distance(whole.low, whole.high) / 2));
  if (node >= list.first_listed) {
    Source& leaf = list.sources[node - list.first_listed];
    lights[0].source.children = leaf.children;
    leaf = lights[0].source;
    return;
  }
  const glm::vec3 size = centres.high - centres.low;
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const std::size_t half = lights.size() / 2;
  std::ranges::nth_element(lights, lights.begin() + half, {},
                           [&](const BoundedSource& light) { return light.bounds.centre()[axis]; });
  fill_node(2 * node, lights.first(half), list);
  fill_node(2 * node + 1, lights.subspan(half), list);
}

}  // namespace

SourceList arrange_sources(std::vector<BoundedSource> sources) {
  // If there are too many sharp lamps for all to be exact, only suns are.
  const bool all_fit = std::ranges::count_if(sources, is_sharp) <= most_exact;
  const auto sharp = std::ranges::stable_partition(
      sources, [&](const BoundedSource& each) { return !is_sharp(each) || !(all_fit || is_far(each)); });
  const std::size_t exact = std::min(std::ssize(sharp), most_exact);
  const std::span sampled = std::span(sources).first(sources.size() - exact);
  const std::size_t placed = sampled.size() - std::ranges::stable_partition(sampled, std::not_fn(is_far)).size();
  const std::size_t in_tree = placed > most_listed ? placed : 0;

  SourceList list;
  list.first_listed = in_tree > 0 ? std::bit_ceil(in_tree) : 0;
  list.sources.resize(list.first_listed);
  fill_node(1, sampled.first(in_tree), list);
  for (const BoundedSource& each : std::span(sources).subspan(in_tree)) list.sources.push_back(each.source);
  list.first_exact = list.sources.size() - exact;
  return list;
}

}  // namespace lacquer::scene::rays
