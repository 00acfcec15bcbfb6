#include "effects/volumes/volume_file.h"

#include "effects/look.h"
#include "effects/text_files.h"
#include "effects/volumes/override.h"

namespace lacquer {
namespace {

/// Room for some 50,000 volumes.
constexpr std::size_t max_file_bytes = 16 << 20;

Transform read_placement(const Field& table) {
  Transform transform;
  if (const auto position = table.find("position")) transform.position = position->floats<3>();
  if (const auto rotation = table.find("rotation")) transform.rotation = rotation->floats<3>();
  if (const auto scale = table.find("scale"); scale && scale->is_number())
    transform.scale.fill(static_cast<float>(scale->number()));
  else if (scale)
    transform.scale = scale->floats<3>();
  return transform;
}

void read_shape(const Field& table, Volume& volume) {
  const auto shape = table.find("shape");
  const auto radius = table.find("radius");
  const auto half_extents = table.find("half_extents");
  const bool round = shape ? shape->one_of({"box", "sphere"}) == 1 : radius && !half_extents;
  if (round && half_extents)
    fail(Code::bad_value, half_extents->where_key(), "a sphere has a radius, not half_extents");
  if (!round && radius) fail(Code::bad_value, radius->where_key(), "a box has half_extents, not a radius");

  volume.shape = round ? Volume::Shape::sphere : Volume::Shape::box;
  if (radius) volume.radius = static_cast<float>(radius->number(0));
  if (half_extents) volume.half_extents = half_extents->floats<3>(0);
}

Volume read_volume(const Field& table, const Library& library) {
  table.allow_only({"id", "name", "shape", "position", "rotation", "scale", "half_extents", "radius", "priority",
                    "blend_distance", "profile", "effect"});
  Volume volume{.id = table.at("id").whole(), .transform = read_placement(table)};
  read_shape(table, volume);
  if (const auto name = table.find("name")) volume.name = name->text();
  if (const auto priority = table.find("priority")) volume.priority = priority->integer();
  if (const auto blend = table.find("blend_distance")) volume.blend_distance = static_cast<float>(blend->number(0));
  if (const auto profile = table.find("profile")) volume.profile = profile->path();
  volume.effects = read_overrides(table, library);
  return volume;
}

void add_volume(const Field& table, Volumes& volumes) {
  Volume volume = read_volume(table, volumes.library());
  if (volumes.find(volume.id))
    fail(Code::bad_value, table.at("id").where(), fmt::format("another volume has the id {}", volume.id),
         "each needs its own, which settles ties in priority");
  unwrap(volumes.set(std::move(volume)));
}

}  // namespace

void read_volumes(const Field& parent, Volumes& volumes) {
  for (const Field& table : parent.entries("volume")) {
    Result<> added = capture([&] { add_volume(table, volumes); });
    // A file that is missing has no line of its own, so the volume that names it takes the blame.
    if (!added && added.error().line == 0 && !added.error().file.empty())
      added.error().message.insert(0, std::exchange(added.error().file, {}) + ": ");
    unwrap(std::move(added), table.where());
  }
}

Result<LookAndVolumes> load_volumes(const std::string& path, const Library& library) {
  return capture([&] {
    const SourceRef source = read_source(path, max_file_bytes);
    check_not_emptied(*source, "a scene with nothing in it");
    const Field root = parse_toml(source);
    check_version(root, "scenes", 1);
    for (const std::string key : {"effect", "volume"})
      if (const auto plural = root.find(key + "s"))
        fail(Code::unknown_name, plural->where_key(), fmt::format("each entry starts with [[{}]], with no s", key));
    LookAndVolumes read{Stack(library), Volumes(library)};
    read_project_look(root, read.look);
    read_volumes(root, read.volumes);
    return read;
  });
}

}  // namespace lacquer
