// Never reads its source, but asks for its size.
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    let size = textureDimensions(screen_texture);
    return vec4(in_uv, f32((u32(pos.x) + size.y) % 7u) / 7.0, 1.0);
}
