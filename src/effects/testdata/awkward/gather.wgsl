@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    return textureGather(1, screen_texture, texture_sampler, in_uv + 0.25 / vec2<f32>(textureDimensions(screen_texture)));
}
