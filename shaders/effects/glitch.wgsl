// @effect sampler=linear alpha=premultiplied A failing signal: bands tear sideways in bursts, and colours drift.
// @param intensity float 0.3 0 1 step=0.01 The longest jump, as a fraction of the width
// @param block_size float 16 4 64 step=1 Bands over the height of the screen
// @param color_drift float 0.01 0 0.1 step=0.001 How far red and blue part, as a fraction of the width
// @param speed float 5 0.1 20 step=0.1 Changes in each second
// @param time float 0 hidden=true clock=true rate=speed
#import lacquer::composite::split_channels
#import lacquer::noise::{random3, random_bytes}

struct Settings {
    intensity: f32,
    block_size: f32,
    color_drift: f32,
    speed: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let tick = u32(settings.time + 0.01) % 1024u;
    // Every eighth tick is a burst, so that a still shows one.
    let burst = tick % 8u == 0u || random3(vec3(tick, 0u, 0u)) < 0.25;
    let band = random_bytes(vec3(u32(uv.y * settings.block_size + 1e-3), tick, 6u));
    let lean = 2.0 * band.y - 1.0;
    let jump = select(0.0, lean * abs(lean) * settings.intensity, burst && band.x < 0.25);
    let torn = vec2(fract(uv.x + jump), uv.y);
    let drift = vec2(settings.color_drift, 0.0);
    let red = textureSample(source, source_sampler, torn + drift);
    let blue = textureSample(source, source_sampler, torn - drift);
    return split_channels(red, textureSample(source, source_sampler, torn), blue);
}
