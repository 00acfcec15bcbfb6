// Shades what the paths of one wave have hit, and queues their shadow rays and their next ones.
#import lacquer::color::luma
#import lacquer::rays::path::{Path, Promise, Stop, escape, reach, shade, survives}
#import lacquer::rays::reservoir::beacons_anywhere
#import lacquer::rays::screen::{agreement, frame, guide_in, guides, mirror_roughness, nearness, plane_in}
#import lacquer::rays::screen::{previous_guides, previous_place_of}
#import lacquer::rays::traverse::{Ray, endless}
#import lacquer::rays::waves::{Shadow, join_next_wave, path_at, paths, paths_in, pixel_of, place_in_queue, queues}
#import lacquer::rays::waves::{reflected_path, shadows, start_random_for, wave, waves}
#import lacquer::rays::world::none

/// The finished diffuse light of the frame before.
@group(2) @binding(4) var previous_diffuse: texture_2d<f32>;

/// The chance that a blurred path goes on, at each stop after the first.
const survival = 0.7;
/// Once light has been diffused, nobody can tell whether its earlier bounces were sharper than this.
const most_blur = 0.7;
/// How far away the sky counts as, in depths.
const sky_depths = 1000.0;

/// A dull surface that was on the screen a frame ago has had its light worked out and denoised. That stands for the rest
/// of a path, with none of its noise.
fn ends_on_screen(path: ptr<function, Path>, stop: Stop) -> bool {
    let lobes = stop.lobes;
    let glossy = lobes.specular.albedo + lobes.coat.albedo;
    let is_dull = luma(lobes.transmitted + lobes.translucent) == 0.0 && (stop.surface.roughness > 0.5 || luma(glossy) < 0.3 * luma(lobes.diffuse));
    let pixel = vec2i(round(previous_place_of(stop.facet.position)));
    let guide = guide_in(previous_guides, pixel);
    let plane = plane_in(frame.previous_view_from_world, stop.facet.position, stop.facet.normal);
    let is_same = nearness(plane, pixel, guide.depth) * agreement(guide.normal, lobes.specular.frame[2], 4.0) > 0.7;
    if frame.memory == 0.0 || !is_same || !is_dull {
        return false;
    }
    path.light += path.throughput * (lobes.diffuse + glossy) * textureLoad(previous_diffuse, pixel, 0).rgb;
    return true;
}

fn queue_shadow(promise: Promise, path: u32) {
    if any(promise.light > vec3(0.0)) {
        let ray = promise.ray;
        let shadow = Shadow(ray.origin, ray.reach, ray.direction, ray.crosses, promise.light, path);
        shadows[atomicAdd(&queues.shadow_counts[wave + 1u], 1u)] = shadow;
    }
}

fn go_on_from(path: ptr<function, Path>, stop: Stop, index: u32) {
    let is_last = wave + 1u == waves;
    path.roughness = max(path.roughness, min(stop.surface.roughness + luma(stop.lobes.diffuse), most_blur));
    // The last stop stands for all that would follow, as if they were like it and as many escaped as just have.
    if is_last {
        let enclosure = saturate(f32(paths_in(wave)) / (survival * f32(paths_in(wave - 1u))));
        path.throughput /= 1.0 - min(stop.lobes.diffuse * enclosure, vec3(0.85));
    }
    queue_shadow(shade(path, stop, 2u, is_last), index);
    if !survives(path, select(survival, 1.0, wave == 0u || path.roughness < mirror_roughness)) || is_last {
        return;
    }
    paths[index].origin = path.ray.origin;
    paths[index].direction = path.ray.direction;
    paths[index].density = path.density;
    paths[index].throughput = path.throughput;
    paths[index].roughness = path.roughness;
    join_next_wave(index);
}

@compute @workgroup_size(64)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
    if place_in_queue(id) >= paths_in(wave) {
        return;
    }
    let index = path_at(place_in_queue(id));
    let stored = paths[index];
    let pixel = pixel_of(stored.tag);
    let depth = guide_in(guides, pixel).depth;
    let ray = Ray(stored.origin, stored.direction, endless, 0u, 0u);
    start_random_for(stored.tag, 1u + wave);
    var path = Path(ray, stored.throughput, stored.light, stored.density, min(stored.roughness, most_blur), beacons_anywhere());
    var position = ray.origin + ray.direction * sky_depths * depth;

    if stored.hit.instance == none {
        escape(&path);
    } else {
        let stop = reach(&path, stored.hit);
        position = stop.facet.position;
        // Diffuse light that fed on itself would lag behind a change. And not with `&&`: wgpu evaluates both of its sides.
        var has_ended = false;
        if (stored.tag & reflected_path) != 0u || frame.light_is_steady != 0u {
            has_ended = ends_on_screen(&path, stop);
        }
        if !has_ended {
            go_on_from(&path, stop, index);
        }
    }
    paths[index].light = path.light;
    if wave == 0u {
        paths[index].first_position = position;
        // What is no brighter than the light all around is not worth aiming at.
        paths[index].first_light = luma(path.light) - luma(stored.throughput * textureLoad(previous_diffuse, pixel, 0).rgb) * saturate(frame.memory);
    }
}
