#include "effects/volumes/extent_index.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lacquer {

std::size_t ExtentIndex::CellHash::operator()(const Cell& cell) const noexcept {
  std::uint64_t hash = 0;
  // Adding 0 turns -0 into 0. A small whole number has all its bits at the top, so those are brought down.
  for (const double number : cell) hash = (hash + std::byteswap(std::bit_cast<std::uint64_t>(number + 0.0))) * 1000003;
  return hash;
}

ExtentIndex::Density ExtentIndex::density_for(const Extent& extent) {
  Density density{};
  for (int axis = 0; axis < 3; ++axis) {
    int exponent = 0;
    std::frexp(extent.high[axis] - extent.low[axis], &exponent);
    // Sides are powers of 4. Powers of 2 would make eight times as many grids to search.
    density[axis] = std::ldexp(1.0, -(exponent + (exponent & 1)));
  }
  return density;
}

ExtentIndex::Cell ExtentIndex::cell_of(const glm::dvec3& point, const Density& density) {
  return {std::floor(point.x * density[0]), std::floor(point.y * density[1]), std::floor(point.z * density[2])};
}

std::vector<ExtentIndex::Cell> ExtentIndex::cells_of(const Extent& extent, const Density& density) {
  std::vector<Cell> cells;
  for (const double x : {extent.low.x, extent.high.x})
    for (const double y : {extent.low.y, extent.high.y})
      for (const double z : {extent.low.z, extent.high.z})
        if (const Cell cell = cell_of({x, y, z}, density); !std::ranges::contains(cells, cell)) cells.push_back(cell);
  return cells;
}

void ExtentIndex::add(std::uint64_t id, const Extent& extent) {
  const Density density = density_for(extent);
  Grid& grid = grids_[density];
  for (const Cell& cell : cells_of(extent, density)) grid[cell].push_back({extent, id});
}

void ExtentIndex::remove(std::uint64_t id, const Extent& extent) {
  const Density density = density_for(extent);
  Grid& grid = grids_[density];
  for (const Cell& cell : cells_of(extent, density)) {
    std::vector<Item>& items = grid[cell];
    std::erase_if(items, [&](const Item& item) { return item.id == id; });
    if (items.empty()) grid.erase(cell);
  }
  if (grid.empty()) grids_.erase(density);
}

}  // namespace lacquer
