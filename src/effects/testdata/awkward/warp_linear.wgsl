// @effect sampler=linear
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    return textureSample(screen_texture, texture_sampler, in_uv * 1.09 - vec2(0.031, 0.057));
}
