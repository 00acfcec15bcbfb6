#pragma once

#include <unordered_map>

#include "effects/volumes/region.h"

namespace lacquer {

/// Finds the boxes that hold a point. Each class of sizes has a hashed grid of its own, with cells so large that a box
/// is in eight at most: changing a box takes constant time, and a search looks at one cell of each grid. (The
/// hierarchical hash table of Mirtich, "Efficient Algorithms for Two-Phase Collision Detection", 1997. Here each axis
/// has its own size, so that stacks of slabs and rows of corridors do not share a cell.)
class ExtentIndex {
 public:
  void add(std::uint64_t id, const Extent& extent);
  /// `extent` is as it was added.
  void remove(std::uint64_t id, const Extent& extent);

  /// Calls `visit(id)` for each, in no particular order.
  template <class Visit>
  void around(const glm::dvec3& point, const Visit& visit) const {
    for (const auto& [density, grid] : grids_) {
      const auto cell = grid.find(cell_of(point, density));
      if (cell == grid.end()) continue;
      for (const Item& item : cell->second)
        if (item.extent.touches({point, point})) visit(item.id);
    }
  }

 private:
  using Density = std::array<double, 3>;  ///< Cells in a world unit, along each axis.
  using Cell = std::array<double, 3>;     ///< Whole numbers, of any size.

  struct Item {
    Extent extent;
    std::uint64_t id;
  };
  struct CellHash {
    std::size_t operator()(const Cell& cell) const noexcept;
  };
  using Grid = std::unordered_map<Cell, std::vector<Item>, CellHash>;

  static Density density_for(const Extent& extent);
  static Cell cell_of(const glm::dvec3& point, const Density& density);
  static std::vector<Cell> cells_of(const Extent& extent, const Density& density);

  std::map<Density, Grid> grids_;
};

}  // namespace lacquer
