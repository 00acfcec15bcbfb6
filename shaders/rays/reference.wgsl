// The reference: adds a path from the camera to each pixel's mean. Nothing is blurred, clamped or reused.
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::finite
#import lacquer::pbr::backdrop::backdrop
#import lacquer::rays::beacons::Beacons
#import lacquer::rays::path::{Path, escape, reach, shade, survives}
#import lacquer::rays::random::{random_pair, start_random}
#import lacquer::rays::screen::{frame, on_screen}
#import lacquer::rays::traverse::{Ray, endless, nearest_hit, transmittance}
#import lacquer::rays::world::{none, one_sided}
#import lacquer::scene::{view_ray, world_position}

@group(2) @binding(4) var previous_mean: texture_2d<f32>;
@group(2) @binding(5) var new_mean: texture_storage_2d<rgba32float, write>;
/// The same, as effects take it.
@group(2) @binding(6) var new_picture: texture_storage_2d<rgba16float, write>;
@group(2) @binding(7) var<uniform> disc_light: vec3f;

/// Even a white room ends its paths, but they are so long by then that next to no light is lost.
const most_stops = 256u;
const survival = 0.97;

/// Premultiplied.
fn trace_from(uv: vec2f) -> vec4f {
    let ray = Ray(world_position(uv, 1.0 - view.far_depth), view_ray(uv), endless, 0u, one_sided);
    var path = Path(ray, vec3(1.0), vec3(0.0), 0.0, 0.0, Beacons());
    for (var stops = 0u; stops < most_stops; stops++) {
        let hit = nearest_hit(path.ray);
        if hit.place.instance == none {
            if stops == 0u {
                return vec4(backdrop(ray.direction, disc_light), 1.0) * f32(frame.sky_is_visible);
            }
            escape(&path);
            break;
        }
        let promise = shade(&path, reach(&path, hit.place), select(2u, 4u, stops == 0u), false);
        if any(promise.light > vec3(0.0)) {
            path.light += promise.light * transmittance(promise.ray);
        }
        if !survives(&path, select(survival, 1.0, stops < 3u)) {
            break;
        }
    }
    return vec4(path.light, 1.0);
}

/// It tests the bits, since a GPU may assume that all numbers are finite.
fn is_light(light: vec4f) -> bool {
    return all((bitcast<vec4u>(light) & vec4(0x7fffffffu)) < vec4(0x7f800000u));
}

@compute @workgroup_size(8, 8)
fn reference(@builtin(global_invocation_id) id: vec3u) {
    if !on_screen(vec2i(id.xy)) {
        return;
    }
    start_random(id.x | (id.y << 16u), frame.index);
    let light = trace_from((vec2f(id.xy) + random_pair()) / view.viewport.zw);
    let before = textureLoad(previous_mean, id.xy, 0) * f32(frame.index > 0u);
    let mean = before + (select(before, light, is_light(light)) - before) / f32(frame.index + 1u);
    textureStore(new_mean, id.xy, mean);
    textureStore(new_picture, id.xy, finite(mean));
}
