// Starts the paths that find the light from other surfaces and from the open sky.
//
// A cell of 2x2 pixels gets a diffused path, and a reflected one unless it is dull. The other pixels of a mirror get
// reflected ones too, as long as there is room.
#import lacquer::color::finite
#import lacquer::pbr::brdf::gloss_light
#import lacquer::pbr::ggx::{pi, sample_cosine}
#import lacquer::rays::beacons::{aim_at, aimed_density, aimed_direction}
#import lacquer::rays::random::random_pair
#import lacquer::rays::reservoir::beacons_near
#import lacquer::rays::scatter::{gloss_density, visible_facet}
#import lacquer::rays::screen::{Guide, Seen, dull_roughness, guide_in, guides, mirror_roughness}
#import lacquer::rays::screen::{on_screen, seen_at, traced_pixel}
#import lacquer::rays::waves::{StoredPath, from_displaced, own_path, paths, queues, reflected_path, start_random_for, tag_of}

@group(2) @binding(4) var new_reflected: texture_storage_2d<rgba16float, write>;

/// The share of diffused paths that may start towards beacons.
const aimed_share = 0.4;

fn diffused_path(pixel: vec2i, seen: Seen, is_dull: bool) -> StoredPath {
    let aim = aim_at(beacons_near(pixel), seen.position, seen.normal, aimed_share);
    let pair = random_pair();
    var path: StoredPath;
    path.direction = aimed_direction(aim, seen.gloss.frame * sample_cosine(pair), random_pair().x, pair);
    path.density = max(dot(path.direction, seen.normal), 0.0) / pi;
    let density = max(aimed_density(aim, path.direction, path.density), 1e-20);
    path.throughput = vec3(path.density / density);
    path.roughness = 1.0;
    let shine = gloss_light(seen.gloss, seen.to_eye, path.direction, 0.0).x / max(path.density, 1e-9);
    path.scales = pack2x16float(finite(vec4(select(0.0, shine, is_dull), density, 0.0, 0.0)).xy);
    return path;
}

fn mirrored_path(seen: Seen) -> StoredPath {
    var path: StoredPath;
    path.direction = reflect(-seen.to_eye, visible_facet(seen.gloss, seen.to_eye, random_pair()));
    path.density = gloss_density(seen.gloss, seen.to_eye, path.direction);
    path.throughput = gloss_light(seen.gloss, seen.to_eye, path.direction, 0.0) / max(path.density, 1e-20);
    path.roughness = seen.gloss.roughness;
    return path;
}

fn start(pixel: vec2i, guide: Guide, kind: u32) {
    let index = atomicAdd(&queues.path_counts[0], 1u);
    if index >= arrayLength(&paths) {
        textureStore(new_reflected, pixel, vec4(0.0));
        return;
    }
    let seen = seen_at(pixel, guide.depth);
    let tag = tag_of(pixel) | kind | select(0u, from_displaced, seen.ignores != 0u);
    start_random_for(tag, 0u);
    var path: StoredPath;
    if kind == 0u {
        path = diffused_path(pixel, seen, guide.roughness >= dull_roughness);
    } else {
        path = mirrored_path(seen);
    }
    path.origin = seen.origin;
    path.tag = tag;
    paths[index] = path;
}

/// Layer 0 is the diffused paths, and layer 1 the reflected ones.
@compute @workgroup_size(8, 8)
fn launch(@builtin(global_invocation_id) id: vec3u) {
    let pixel = traced_pixel(vec2i(id.xy));
    let guide = guide_in(guides, pixel);
    if on_screen(2 * vec2i(id.xy)) && guide.depth > 0.0 && (id.z == 0u || guide.roughness < dull_roughness) {
        start(pixel, guide, id.z * reflected_path);
    }
}

/// A layer for each of a cell's other pixels.
@compute @workgroup_size(8, 8)
fn launch_mirrors(@builtin(global_invocation_id) id: vec3u) {
    let pixel = traced_pixel(vec2i(id.xy)) ^ vec2(i32(id.z != 1u), i32(id.z != 2u));
    let guide = guide_in(guides, pixel);
    if on_screen(2 * vec2i(id.xy)) && guide.depth > 0.0 && guide.roughness < mirror_roughness {
        start(pixel, guide, reflected_path | own_path);
    }
}
