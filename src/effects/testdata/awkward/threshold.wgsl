// Magnifies any rounding, and leaves alpha at 0 or 1.
// @param amount float 0.4
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;
struct Settings { amount: f32 }
@group(0) @binding(2) var<uniform> settings: Settings;

fn helper(v: vec4<f32>) -> vec4<f32> { return step(vec4(settings.amount), fract(v * 3.0)); }

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    return helper(textureSample(screen_texture, texture_sampler, in_uv));
}
