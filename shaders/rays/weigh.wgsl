// Measures how much each light and each cell of the sky gives, and sums those weights up their trees.
#import lacquer::color::{finite, luma}
#import lacquer::pbr::environment::{background_map, blurred_environment}
#import lacquer::pbr::ggx::even_point
#import lacquer::rays::materials::emissive_surface_of
#import lacquer::rays::sources::{emitter, place_on, sky_cell_count, sky_direction, sources}
#import lacquer::rays::world::{facet_at, set_point, world}
#import lacquer::surroundings::smooth_sampler

@group(2) @binding(0) var<storage, read_write> new_weights: array<f32>;

const probes = 64u;
var<workgroup> emissions: array<f32, probes>;

/// A workgroup to a light. Only its material knows what an emitter gives, so that is asked at some places.
@compute @workgroup_size(probes)
fn weigh_lights(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) probe: u32) {
    let light = min(group.y * 1024u + group.x, world.lights - 1u);
    let source = sources[light];
    var weight = luma(source.lamp.intensity);
    if source.kind == emitter {
        let place = place_on(source.instance, even_point(probe, probes).yx + vec2(0.0, 0.5 / f32(probes)));
        set_point(place, facet_at(place).position);
        weight = luma(finite(vec4(emissive_surface_of(source.instance).emissive, 0.0)).rgb) * source.area / 4.0;
    }
    emissions[probe] = weight;
    workgroupBarrier();
    if probe == 0u {
        var sum = 0.0;
        for (var index = 0u; index < probes; index++) {
            sum += emissions[index];
        }
        new_weights[world.light_weights + world.first_listed_light + light] = sum / f32(probes);
    }
}

/// Only what stands out from its surroundings is worth a shadow ray: bounces find the rest (Karlík et al. 2019).
@compute @workgroup_size(64)
fn weigh_sky(@builtin(global_invocation_id) id: vec3u) {
    let level = max(log2(f32(textureDimensions(background_map).x) / 256.0), 0.0);
    var sum = 0.0;
    for (var probe = 0u; probe < 8u; probe++) {
        let direction = sky_direction(id.x, even_point(probe, 8u));
        sum += luma(textureSampleLevel(background_map, smooth_sampler, direction, level).rgb);
    }
    let around = luma(blurred_environment(sky_direction(id.x, vec2(0.5)), 1.0));
    new_weights[sky_cell_count + id.x] = max(sum / 8.0 - 1.5 * around, 0.0);
}

const summers = 256u;

fn sum_tree(tree: u32, leaves: u32, thread: u32) {
    for (var first = leaves / 2u; first > 0u; first /= 2u) {
        for (var node = first + thread; node < 2u * first; node += summers) {
            new_weights[tree + node] = new_weights[tree + 2u * node] + new_weights[tree + 2u * node + 1u];
        }
        storageBarrier();
    }
}

@compute @workgroup_size(summers)
fn sum_lights(@builtin(local_invocation_index) thread: u32) {
    sum_tree(world.light_weights, world.first_listed_light, thread);
}

@compute @workgroup_size(summers)
fn sum_sky(@builtin(local_invocation_index) thread: u32) {
    sum_tree(0u, sky_cell_count, thread);
}
