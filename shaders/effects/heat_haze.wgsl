// @effect sampler=linear alpha=premultiplied The shimmer of hot air.
// @param intensity float 0.15 0 1 step=0.01 How far it moves things, in hundredths of the screen
// @param speed float 2 0.1 10 step=0.1 Radians in each second
// @param scale float 20 1 100 step=0.1 Radians across the screen
// @param time float 0 hidden=true clock=true rate=speed wrap=62.831853

struct Settings {
    intensity: f32,
    speed: f32,
    scale: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let phase = uv * settings.scale;
    // Each wave bends the other, and both rise.
    let bend = sin(phase.x * 1.3 + phase.y + 0.8 * settings.time);
    let shimmer = vec2(sin(phase.y * 3.0 + 2.0 * bend + 2.0 * settings.time), bend);
    return textureSample(source, source_sampler, uv + 0.01 * settings.intensity * shimmer);
}
