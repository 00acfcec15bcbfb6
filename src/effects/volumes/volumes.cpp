#include <lacquer/renderer.h>
#include <lacquer/volume.h>

#include <algorithm>
#include <cmath>

#include "base/vectors.h"
#include "effects/library_state.h"
#include "effects/look.h"
#include "effects/refresh.h"
#include "effects/text_files.h"
#include "effects/volumes/extent_index.h"
#include "effects/volumes/reachable.h"

namespace lacquer {
namespace {

void check_shape(const Volume& volume) {
  const auto check = [](std::string_view field, std::span<const float> numbers, bool is_size) {
    for (const float number : numbers)
      if (!std::isfinite(number) || (is_size && number < 0))
        fail(Code::bad_value, {},
             fmt::format("'{}' must be finite{}, not {}", field, is_size ? " and at least 0" : "", number));
  };
  check("position", volume.transform.position, false);
  check("rotation", volume.transform.rotation, false);
  check("scale", volume.transform.scale, false);
  check("half_extents", volume.half_extents, true);
  check("radius", {&volume.radius, 1}, true);
  check("blend_distance", {&volume.blend_distance, 1}, true);
}

/// What an ActiveProfile keeps for the next frame.
struct Cache {
  VolumeBlender blender;
  std::vector<Influence> influences;
};

}  // namespace

class Volumes::State {
 public:
  explicit State(Library from) : library(std::move(from)), revision(library.state().revision) {}

  void set(Volume volume) {
    check_shape(volume);
    const auto before = records.find(volume.id);
    const bool is_new = before == records.end();
    Record record{.region = Region(volume)};
    if (!is_new && before->second.volume.profile == volume.profile && before->second.volume.effects == volume.effects) {
      record.overrides = std::move(before->second.overrides);
    } else {
      record.overrides = load(volume);
      slots.replace(is_new ? Overrides() : before->second.overrides, record.overrides);
    }
    const std::uint64_t id = volume.id;
    if (!is_new) index.remove(id, before->second.region.extent());
    index.add(id, record.region.extent());
    record.volume = std::move(volume);
    records.insert_or_assign(id, std::move(record));
  }

  void remove(std::uint64_t id) {
    const auto removed = records.extract(id);
    if (!removed) return;
    index.remove(id, removed.mapped().region.extent());
    slots.replace(removed.mapped().overrides, {});
  }

  void find_influences(Vec3 camera, std::vector<Influence>& found) const {
    found.clear();
    index.around(to_glm(camera), [&](std::uint64_t id) {
      const Record& record = records.at(id);
      if (const float weight = record.region.weight_at(camera); weight > 0) found.push_back(record.at(weight));
    });
    std::ranges::sort(found, std::less());
  }

  Reload refresh() {
    Reload reload;
    if (std::exchange(revision, library.state().revision) == library.state().revision) return reload;
    for (auto& [id, record] : records) {
      attempt(reload, [&] {
        Overrides fresh = load(record.volume);
        if (fresh == record.overrides) return;
        slots.replace(record.overrides, fresh);
        record.overrides = std::move(fresh);
        reload.changed = true;
      });
    }
    return reload;
  }

  struct Record {
    Volume volume;
    Region region;
    Overrides overrides;  ///< The last that were good.

    Influence at(float weight) const { return {volume.priority, volume.id, weight, &overrides}; }
  };

  Library library;
  std::uint64_t revision;
  std::map<std::uint64_t, Record> records;
  ExtentIndex index;
  SlotTable slots;

 private:
  Overrides load(const Volume& volume) {
    return load_overrides(volume.effects, library, volume.profile.empty() ? Overrides() : profile(volume.profile));
  }

  /// Thousands of volumes may share one, which is parsed once for each revision of the library.
  const Overrides& profile(const std::string& path) {
    if (std::exchange(profiles_revision_, library.state().revision) != library.state().revision) profiles_.clear();
    if (const auto known = profiles_.find(path); known != profiles_.end()) return known->second;
    const SourceRef source = look_source(library, path);
    check_not_emptied(*source, "a look with no effects");
    Overrides read = load_overrides(read_overrides(parse_look(source), library), library);
    return profiles_[path] = std::move(read);
  }

  std::map<std::string, Overrides> profiles_;
  std::uint64_t profiles_revision_ = 0;
};

Volumes::Volumes(Library library) : state_(std::make_unique<State>(std::move(library))) {}
Volumes::~Volumes() = default;
Volumes::Volumes(const Volumes& other) : state_(std::make_unique<State>(*other.state_)) {}
Volumes::Volumes(Volumes&&) noexcept = default;

Volumes& Volumes::operator=(Volumes other) noexcept {
  state_ = std::move(other.state_);
  return *this;
}

Result<> Volumes::set(Volume volume) {
  return capture([&] { state_->set(std::move(volume)); });
}

void Volumes::remove(std::uint64_t id) { state_->remove(id); }

const Volume* Volumes::find(std::uint64_t id) const {
  const auto found = state_->records.find(id);
  return found == state_->records.end() ? nullptr : &found->second.volume;
}

std::vector<const Volume*> Volumes::all() const {
  std::vector<const Volume*> volumes;
  volumes.reserve(state_->records.size());
  for (const auto& [id, record] : state_->records) volumes.push_back(&record.volume);
  return volumes;
}

void Volumes::resolve(const Stack& look, Vec3 camera, ActiveProfile& profile) const {
  auto* cache = std::any_cast<Cache>(&profile.cache);
  if (!cache) cache = &profile.cache.emplace<Cache>();
  state_->find_influences(camera, cache->influences);
  cache->blender.run(look, state_->slots, cache->influences, profile.stack);
  profile.contributors.clear();
  for (const Influence& each : cache->influences) profile.contributors.push_back({each.id, each.weight});
}

std::vector<Stack> Volumes::reachable(const Stack& look, std::size_t limit) const {
  std::vector<Candidate> candidates;
  for (const auto& [id, record] : state_->records)
    if (const float peak = record.region.peak_weight(); peak > 0 && !record.overrides.empty())
      candidates.push_back({record.at(peak), record.volume.blend_distance > 0, record.region.extent()});
  return reachable_stacks(look, state_->slots, std::move(candidates), limit);
}

Result<> Volumes::prepare(Renderer& renderer, const Stack& look, const Frame& frame) const {
  return capture([&] {
    for (const Stack& stack : reachable(look)) unwrap(renderer.prepare(stack, frame));
  });
}

const Library& Volumes::library() const { return state_->library; }
Reload Volumes::refresh() { return state_->refresh(); }
std::uint64_t Volumes::revision() const { return state_->revision; }

}  // namespace lacquer
