// @effect sampler=linear alpha=premultiplied A slow, rolling warp.
// @param intensity float 0.02 0 2 step=0.001 How far it moves things, as a fraction of the screen
// @param speed float 1 0 10 step=0.1 Radians in each second
// @param scale float 10 0.1 50 step=0.1 Radians across the screen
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
    let roll = vec2(sin(uv.y * settings.scale + settings.time), cos(uv.x * settings.scale + 0.7 * settings.time));
    return textureSample(source, source_sampler, uv + settings.intensity * roll);
}
