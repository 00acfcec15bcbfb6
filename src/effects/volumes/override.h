#pragma once

#include <lacquer/volume.h>

#include "base/field.h"

namespace lacquer {

/// Which entry of a stack a volume speaks of: the nth of an effect.
struct Slot {
  std::string effect;  ///< Its name, or the whole of its path.
  std::size_t nth = 0;

  /// Serves as the id of an entry that volumes add. No entry of a look has it.
  std::uint64_t id() const;
  auto operator<=>(const Slot&) const = default;
};

/// Gives the entries of one list their slots, in order.
class SlotCounter {
 public:
  explicit SlotCounter(const Library& library) : library_(library) {}

  Slot next(const EffectRef& effect);

 private:
  const Library& library_;
  std::map<std::string, std::size_t> seen_;
};

/// An EffectOverride whose effect is found, whose values are checked and whose images are read.
struct Override {
  Slot slot;
  std::uint64_t slot_id = 0;
  EffectRef effect;
  std::vector<Entry::Held> defaults;
  std::vector<std::optional<Entry::Held>> values;  ///< By parameter.
  std::optional<float> weight;
  std::optional<bool> enabled;

  /// Null if it is inherited. `version` is of the same effect, perhaps from before or after an edit.
  const Entry::Held* value_for(const Effect& version, std::size_t param) const;
  bool sets_an_image() const;

  bool operator==(const Override&) const = default;
};
using Overrides = std::vector<Override>;

/// Those of the table's `[[effect]]` list.
std::vector<EffectOverride> read_overrides(const Field& parent, const Library& library);

/// `effects`, laid over those of a profile.
Overrides load_overrides(const std::vector<EffectOverride>& effects, const Library& library, Overrides profile = {});

}  // namespace lacquer
