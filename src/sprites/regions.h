#pragma once

#include <lacquer/stage.h>

#include <map>

#include "base/field.h"

namespace lacquer::sprites {

/// What a stage was made from, to tell whether another reading of it is any different.
using Assets = std::vector<std::shared_ptr<const void>>;

/// A named part of an atlas.
struct Region {
  ImageRef atlas;
  Troupe::Member member;  ///< With its rectangle, its pivot and its frames.
};

/// The regions of a stage's `[[atlas]]` tables.
class Regions {
 public:
  Regions(const std::vector<Field>& atlases, const Library& library, Assets& assets);

  const Region& named(const Field& name) const;
  std::size_t size() const { return regions_.size(); }

 private:
  void add(const Field& field, const ImageRef& atlas);

  std::map<std::string, Region> regions_;
};

/// One troupe for each atlas that the `[[tilemap]]` uses.
std::vector<Troupe> read_tile_map(const Field& table, const Regions& regions);

}  // namespace lacquer::sprites
