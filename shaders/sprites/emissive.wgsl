// A region of an atlas, as light.

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@fragment
fn fragment(@location(0) uv: vec2f, @location(1) color: vec4f) -> @location(0) vec4f {
    return color * textureSample(atlas, nearest, uv);
}
