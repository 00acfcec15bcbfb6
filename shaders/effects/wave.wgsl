// @effect sampler=linear alpha=premultiplied Ripples the picture like a flag.
// @param amplitude float 0.01 0 0.1 step=0.001 How far it moves things, as a fraction of the screen
// @param frequency float 10 1 50 step=0.1 Radians across the screen
// @param speed float 2 0.1 10 step=0.1 Radians in each second
// @param time float 0 hidden=true clock=true rate=speed wrap=62.831853

struct Settings {
    amplitude: f32,
    frequency: f32,
    speed: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let flap = sin(uv.yx * settings.frequency * vec2(1.0, 0.8) + settings.time * vec2(1.0, 1.1));
    return textureSample(source, source_sampler, uv + settings.amplitude * flap);
}
