#include "effects/volumes/reachable.h"

#include <algorithm>
#include <deque>
#include <glm/common.hpp>
#include <set>

namespace lacquer {
namespace {

/// Besides those for each volume alone.
constexpr std::size_t max_blends = 20'000;
constexpr std::size_t max_overlap_tests = 10'000'000;

/// Equal for two results of one blender that have the same passes, unless a pass depends on a value.
std::vector<int> outline(const Stack& stack) {
  std::vector<int> marks;
  for (const auto& [entry, phase] : stack.order()) {
    marks.push_back(!entry->active() ? -1 : entry->weight < 1 ? -2 : -3);
    for (const Entry::Held& held : entry->held())
      if (entry->active() && held.image) marks.push_back(static_cast<int>(held.image->format));
  }
  return marks;
}

/// Volumes that may all hold one point.
struct Overlap {
  std::vector<Influence> influences;
  std::optional<Extent> shared;  ///< Nothing for the whole world.
  std::size_t next = 0;          ///< The first candidate that would be applied after them.

  Overlap with(const Candidate& candidate, std::size_t index, float weight) const {
    Overlap more{influences, shared.value_or(candidate.extent), index + 1};
    more.influences.emplace_back(candidate.peak).weight = weight;
    more.shared = {glm::max(more.shared->low, candidate.extent.low),
                   glm::min(more.shared->high, candidate.extent.high)};
    return more;
  }
};

}  // namespace

std::vector<Stack> reachable_stacks(const Stack& look, const SlotTable& table, std::vector<Candidate> candidates,
                                    std::size_t limit) {
  std::ranges::sort(candidates, std::less(), &Candidate::peak);
  std::vector<Stack> found;
  std::set<std::vector<int>> outlines;
  VolumeBlender blender;
  Stack blended(look.library());

  // Each overlap is blended when it joins the queue, and waits there to be extended.
  std::deque<Overlap> queue;
  std::size_t blends = 0;
  const auto visit = [&](Overlap overlap) {
    ++blends;
    blender.run(look, table, overlap.influences, blended);
    if (found.size() < limit && outlines.insert(outline(blended)).second) found.push_back(blended);
    queue.push_back(std::move(overlap));
  };

  visit({});
  for (std::size_t tests = 0; !queue.empty() && tests < max_overlap_tests; queue.pop_front()) {
    if (found.size() == limit || blends > max_blends + 2 * candidates.size()) break;
    const Overlap& overlap = queue.front();
    for (std::size_t i = overlap.next; i < candidates.size(); ++i, ++tests) {
      const Candidate& candidate = candidates[i];
      if (overlap.shared && !overlap.shared->touches(candidate.extent)) continue;
      if (candidate.peak.weight == 1) visit(overlap.with(candidate, i, 1));
      if (candidate.fades) visit(overlap.with(candidate, i, candidate.peak.weight / 2));
    }
  }
  return found;
}

}  // namespace lacquer
