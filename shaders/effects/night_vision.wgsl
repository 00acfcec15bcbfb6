// @effect space=srgb The green, noisy view through an image intensifier.
// @param intensity float 1 0 1 step=0.01 How much of the picture it replaces
// @param noise_amount float 0.15 0 1 step=0.01 How noisy it is
// @param scanline_amount float 0.3 0 1 step=0.01 How dark its lines are
// @param color_amplification float 3 1 10 step=0.1 Gain in the shadows
// @param time float 0 hidden=true clock=true
#import lacquer::color::luma
#import lacquer::noise::{cell_of, random3}
#import lacquer::shapes::tau

struct Settings {
    intensity: f32,
    noise_amount: f32,
    scanline_amount: f32,
    color_amplification: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let noise = random3(cell_of(vec3(position.xy, settings.time * 24.0))) - 0.5;
    // The gain is for light, of which a code is about the square root. The tube saturates gently.
    let level = saturate(luma(color.rgb));
    let light = level * level * max(settings.color_amplification, 0.0);
    let amplified = 1.22 * sqrt(light / (1.0 + light)) + noise * settings.noise_amount;
    let lines = min(130.0, 0.25 * f32(textureDimensions(source).y));
    let glow = saturate(amplified * (1.0 - settings.scanline_amount * (0.5 + 0.5 * sin(tau * fract(uv.y * lines)))));
    let phosphor = glow * (vec3(0.1, 1.0, 0.15) + vec3(0.55, 0.0, 0.4) * glow * glow * glow);
    return vec4(mix(color.rgb, phosphor, settings.intensity), color.a);
}
