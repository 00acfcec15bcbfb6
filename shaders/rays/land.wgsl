// Gives each path's light to the denoiser, and its first stop to its cell's reservoir.
#import lacquer::color::finite
#import lacquer::rays::reservoir::{Reservoir, merge, near, pack_reservoir, previous_reservoir}
#import lacquer::rays::screen::{Guide, agreement, dull_roughness, frame, guide_in, guides, in_world, nearness}
#import lacquer::rays::screen::{plane_in, previous_guides, previous_place}
#import lacquer::rays::waves::{paths, paths_in, pixel_of, place_in_queue, reflected_path, start_random_for, waves}

/// For each cell.
@group(2) @binding(4) var new_diffused: texture_storage_2d<rgba16float, write>;
@group(2) @binding(5) var new_reservoirs: texture_storage_2d<rgba32uint, write>;
/// For each pixel that was traced. Alpha is how far its first ray went, over its depth; 0 if there was no room for it.
@group(2) @binding(6) var new_reflected: texture_storage_2d<rgba16float, write>;

/// Of a reservoir, for the newest path.
const fresh_share = 1.0 / 16.0;

/// From the same place in the frame before, and from one near it, as far as they were on the same surface.
fn inherit(pixel: vec2i, guide: Guide, position: vec3f) -> Reservoir {
    let plane = plane_in(frame.previous_view_from_world, position, guide.normal);
    var before = vec2i(round(previous_place(pixel)));
    var merged: Reservoir;
    var found = 0.0;
    for (var source = 0; source < 2; source++) {
        let there = guide_in(previous_guides, before);
        if frame.memory > 0.0 && nearness(plane, before, there.depth) * agreement(there.normal, guide.normal, 4.0) > 0.3 {
            found += 1.0;
            merged = merge(merged, previous_reservoir(before), 1.0 / found);
        }
        before = near(before);
    }
    return merged;
}

@compute @workgroup_size(64)
fn land(@builtin(global_invocation_id) id: vec3u) {
    if place_in_queue(id) >= paths_in(0u) {
        return;
    }
    let path = paths[place_in_queue(id)];
    let pixel = pixel_of(path.tag);
    let guide = guide_in(guides, pixel);
    let position = in_world(pixel, guide.depth);
    let depths = max(distance(path.first_position, position) / guide.depth, 1e-4);
    if (path.tag & reflected_path) != 0u {
        textureStore(new_reflected, pixel, finite(vec4(path.light, depths)));
        return;
    }

    let scales = unpack2x16float(path.scales);
    textureStore(new_diffused, pixel / 2, finite(vec4(path.light, 0.0)));
    if guide.roughness >= dull_roughness {
        textureStore(new_reflected, pixel, finite(vec4(path.light * scales.x, depths)));
    }
    start_random_for(path.tag, 1u + waves);
    let found = finite(vec4(path.first_light)).x;
    let fresh = Reservoir(path.first_position, found, found * scales.y / pow(depths * guide.depth, 2.0));
    textureStore(new_reservoirs, pixel / 2, pack_reservoir(merge(inherit(pixel, guide, position), fresh, fresh_share)));
}
