// Runs nodes at each pixel. Their calls go into `fragment`, before its `return`.
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::surface::{point, SurfacePoint}

@group(0) @binding(0) var<storage> inputs: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> outputs: array<vec4f>;

@group(2) @binding(0) var sampling: sampler;
@group(2) @binding(1) var flat: texture_2d<f32>;
@group(2) @binding(2) var cube: texture_cube<f32>;
@group(2) @binding(3) var layers: texture_2d_array<f32>;
@group(2) @binding(4) var volume: texture_3d<f32>;

/// A slot has a value for each pixel.
fn place_of(slot: i32) -> i32 {
    let size = vec2i(view.viewport.zw);
    return (slot * size.y + i32(point.pixel.y)) * size.x + i32(point.pixel.x);
}

fn load(slot: i32) -> vec4f {
    return inputs[place_of(slot)];
}

fn store(slot: i32, value: vec4f) {
    outputs[place_of(slot)] = value;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    point.pixel = pixel;
    point = SurfacePoint(pixel, load(0).xyz, load(1).xyz, load(2), load(3).xy, vec2(0.0), load(4), load(5).xyz, 0u);
    return vec4(0.0);
}
