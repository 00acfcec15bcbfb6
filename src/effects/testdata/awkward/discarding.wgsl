@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

fn cut(level: f32) -> f32 {
    if level < 0.3 { discard; }
    return 1.0 - level;
}

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    let color = textureSample(screen_texture, texture_sampler, in_uv);
    return vec4(cut(color.r), color.bg, color.a);
}
