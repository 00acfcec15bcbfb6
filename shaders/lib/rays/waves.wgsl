// The real-time paths, between the kernels that move them on.
//
// All paths advance together, a surface at a time (Laine, Karras and Aila 2013): `launch` starts them, `trace` and
// `bounce` take turns, and `land` delivers their light. Each wave is packed anew, so no thread waits on a path that has
// ended, and traversal does not share its registers with materials.
#define_import_path lacquer::rays::waves
#import lacquer::rays::random::start_random_in_tile
#import lacquer::rays::screen::frame
#import lacquer::rays::world::Place

/// How many surfaces a path can reach.
const waves = 6u;
const paths_in_a_row = 1024u;

struct StoredPath {
    origin: vec3f,
    /// See `tag_of`.
    tag: u32,
    direction: vec3f,
    density: f32,
    hit: Place,
    throughput: vec3f,
    roughness: f32,
    light: vec3f,
    /// Two halves, for a diffused path. They take its light to the specular signal, and to the brightness of a reservoir.
    scales: u32,
    /// Its first stop, and by how much luma that outshone the mean.
    first_position: vec3f,
    first_light: f32,
}

/// Light for a path, as far as a ray is clear.
struct Shadow {
    origin: vec3f,
    reach: f32,
    direction: vec3f,
    crosses: u32,
    light: vec3f,
    path: u32,
}

struct Queues {
    /// For each wave.
    path_counts: array<atomic<u32>, 8>,
    shadow_counts: array<atomic<u32>, 8>,
    rays_taken: array<atomic<u32>, 8>,
    /// The indices of the paths of this wave and of the next. Those of the first are in order, and not listed.
    paths: array<u32>,
}

@group(2) @binding(20) var<storage, read_write> paths: array<StoredPath>;
@group(2) @binding(21) var<storage, read_write> shadows: array<Shadow>;
@group(2) @binding(22) var<storage, read_write> queues: Queues;
@group(2) @binding(23) var<uniform> wave: u32;

const reflected_path = 0x10000000u;
const from_displaced = 0x20000000u;
/// Of a mirror, for a pixel other than its cell's traced one.
const own_path = 0x40000000u;

/// Those flags can be added.
fn tag_of(pixel: vec2i) -> u32 {
    return u32(pixel.x | (pixel.y << 14u));
}

fn pixel_of(tag: u32) -> vec2i {
    return vec2i(vec2(tag, tag >> 14u) & vec2(0x3fffu));
}

/// The neighbours that share a sequence are cells, and each of their paths has its own.
fn start_random_for(tag: u32, step: u32) {
    let pixel = vec2u(pixel_of(tag));
    let kind = select(0u, 1u + pixel.x % 2u + pixel.y % 2u * 2u, (tag & own_path) != 0u) + tag / reflected_path % 2u;
    start_random_in_tile(pixel / 2u, frame.index, 1u + kind + 8u * step);
}

fn place_in_queue(id: vec3u) -> u32 {
    return id.y * paths_in_a_row + id.x;
}

fn paths_in(round: u32) -> u32 {
    return min(atomicLoad(&queues.path_counts[round]), arrayLength(&paths));
}

/// One of this wave's.
fn path_at(place: u32) -> u32 {
    return select(queues.paths[wave % 2u * arrayLength(&paths) + place], place, wave == 0u);
}

fn join_next_wave(path: u32) {
    queues.paths[(wave + 1u) % 2u * arrayLength(&paths) + atomicAdd(&queues.path_counts[wave + 1u], 1u)] = path;
}
