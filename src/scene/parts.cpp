#include "scene/parts.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/failure.h"
#include "base/vectors.h"
#include "materials/program.h"

namespace lacquer::scene {
namespace {

[[noreturn]] void refuse(const Object& object, std::size_t place, std::string_view fault) {
  const std::string name = object.name.empty() ? std::to_string(place) : fmt::format("'{}'", object.name);
  fail(Code::bad_value, {}, fmt::format("object {} has {}", name, fault));
}

bool is_finite(const Mat4& matrix) {
  return std::ranges::all_of(matrix, [](float number) { return std::isfinite(number); });
}

bool looks_the_same(const Part& a, const Part& b) {
  return a.mesh == b.mesh && a.material == b.material && a.world == b.world && a.casts_shadow == b.casts_shadow;
}

/// Finds parts in the frame before. Most keep their place, so the index is made only when one does not.
class Tracker {
 public:
  explicit Tracker(std::span<const Part> before) : before_(before) {}

  std::optional<std::uint32_t> find(const Part& part, std::uint32_t place) {
    if (holds(place, part)) return place;
    if (part.object == 0) return std::nullopt;
    if (starts_.empty())
      for (std::uint32_t i = 0; i < before_.size(); ++i) starts_.try_emplace(before_[i].object, i);
    const auto start = starts_.find(part.object);
    if (start == starts_.end() || !holds(start->second + part.index, part)) return std::nullopt;
    return start->second + part.index;
  }

 private:
  bool holds(std::uint32_t place, const Part& part) const {
    return place < before_.size() && before_[place].object == part.object && before_[place].index == part.index &&
           (part.object != 0 || before_[place].mesh == part.mesh);
  }

  std::span<const Part> before_;
  std::unordered_map<std::uint64_t, std::uint32_t> starts_;
};

}  // namespace

bool uses_time(const Part& part) {
  return part.material && part.material->program && part.material->program->uses.time;
}

void PartList::update(std::span<const Object> objects) {
  Tracker tracker(parts_);
  std::uint32_t count = 0;
  bool changed = false;
  for (std::size_t place = 0; place < objects.size(); ++place) {
    const Object& object = objects[place];
    if (!object.model) refuse(object, place, "no model");
    const std::uint32_t first = count;
    for (const Model::Part& source : object.model->parts) {
      if (!source.mesh) refuse(object, place, "a part with no mesh");
      if (source.mesh->indices.empty()) continue;
      Part& part = count < spare_.size() ? spare_[count] : spare_.emplace_back();
      part.mesh = source.mesh;
      part.material = object.material ? object.material : source.material;
      part.world = to_array(to_glm(object.transform) * to_glm(source.transform));
      if (!is_finite(part.world)) refuse(object, place, "a transform that is not finite");
      part.casts_shadow = object.casts_shadow;
      part.object = object.id;
      part.index = count - first;
      part.was = tracker.find(part, count);
      part.previous = part.was && part.object != 0 && !cut_ ? parts_[*part.was].world : part.world;
      changed = changed || part.was != count || !looks_the_same(part, parts_[count]);
      ++count;
    }
  }
  spare_.resize(count);
  changed = changed || count != parts_.size();
  if (std::exchange(changed_, changed) || changed) ++revision_;
  cut_ = false;
  std::swap(parts_, spare_);
}

}  // namespace lacquer::scene
