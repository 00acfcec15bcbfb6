// @effect space=srgb Grey grain that is drawn anew 24 times a second.
// @param intensity float 0.3 0 2 step=0.01 How strong it is
// @param grain_size float 1.5 1 10 step=0.1 In pixels
// @param time float 0 hidden=true clock=true
#import lacquer::color::luma
#import lacquer::noise::{cell_of, random3}

struct Settings {
    intensity: f32,
    grain_size: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let cell = cell_of(vec3(position.xy * (1.0 / max(settings.grain_size, 1.0)), settings.time * 24.0));
    let noise = random3(cell) - 0.5;
    // Multiplied by the colour, this peaks at a level of one third, and is nothing at black and at white.
    let shade = saturate(1.0 - luma(color.rgb));
    return vec4(color.rgb * max(1.0 + 2.0 * settings.intensity * noise * shade * shade, 0.0), color.a);
}
