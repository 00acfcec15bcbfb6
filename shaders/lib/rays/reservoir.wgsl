// Each cell's reservoir of the bright places that diffused paths have found.
//
// It is merged with the cell's own of the frame before and with a neighbour's, as in ReSTIR GI (Ouyang et al. 2021). But
// the place that it holds is never shaded from memory: new paths are aimed at it. So reuse cannot leak through a wall,
// lag behind a light, or add bias.
#define_import_path lacquer::rays::reservoir
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::rays::beacons::Beacons
#import lacquer::rays::random::{random, random_bits}
#import lacquer::rays::screen::frame

struct Reservoir {
    position: vec3f,
    /// The mean luma that paths brought from their first stops, and what a unit of area like `position` would bring.
    mean: f32,
    brightness: f32,
}

@group(2) @binding(24) var previous_reservoirs: texture_2d<u32>;

/// Both numbers are cut to their upper halves, which keeps their range.
fn pack_reservoir(reservoir: Reservoir) -> vec4u {
    let numbers = bitcast<vec2u>(vec2(reservoir.mean, reservoir.brightness)) + 0x8000u;
    return vec4(bitcast<vec3u>(reservoir.position), (numbers.x >> 16u) | (numbers.y & 0xffff0000u));
}

fn previous_reservoir(pixel: vec2i) -> Reservoir {
    let words = textureLoad(previous_reservoirs, clamp(pixel, vec2(0), vec2i(view.viewport.zw) - 1) / 2, 0);
    return Reservoir(bitcast<vec3f>(words.xyz), bitcast<f32>(words.w << 16u), bitcast<f32>(words.w & 0xffff0000u));
}

/// Any pixel within a twentieth of the picture's height.
fn near(pixel: vec2i) -> vec2i {
    return pixel + vec2i(unpack2x16snorm(random_bits()) * 0.05 * view.viewport.w);
}

/// Makes `share` of the reservoir stand for another.
fn merge(reservoir: Reservoir, other: Reservoir, share: f32) -> Reservoir {
    var merged = reservoir;
    let mean = mix(reservoir.mean, other.mean, share);
    if random() * mean < other.mean * share {
        merged = other;
    }
    merged.mean = mean;
    return merged;
}

/// It is as large as it would have to be, for all of a cell's light to come from it.
fn beacon_near(pixel: vec2i) -> vec4f {
    let reservoir = previous_reservoir(near(pixel));
    return vec4(reservoir.position, select(0.0, reservoir.mean / max(reservoir.brightness, 1e-30), frame.memory > 0.0));
}

fn beacons_near(pixel: vec2i) -> Beacons {
    return Beacons(beacon_near(pixel), beacon_near(pixel), beacon_near(pixel), beacon_near(pixel));
}

fn anywhere() -> vec2i {
    return vec2i(unpack2x16unorm(random_bits()) * view.viewport.zw);
}

/// For a path that has left its pixel behind.
fn beacons_anywhere() -> Beacons {
    return Beacons(beacon_near(anywhere()), beacon_near(anywhere()), beacon_near(anywhere()), beacon_near(anywhere()));
}
