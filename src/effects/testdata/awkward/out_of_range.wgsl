// Leaves values that are negative, large and so small that half floats lose them, from loads outside the image.
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    let color = textureLoad(screen_texture, vec2<i32>(pos.xy) + vec2(-3, 2), 0);
    return vec4(color.r * 1e-6, color.g * 40.0 - 20.0, color.b * 200.0, color.a);
}
