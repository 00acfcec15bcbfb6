// @effect space=srgb sampler=linear alpha=premultiplied Ripples and a blue-green cast.
// @param distortion float 0.02 0 2 step=0.001 How far ripples move things, as a fraction of the screen
// @param tint_r float 0 hidden=true The water's red
// @param tint_g float 0.3 hidden=true The water's green
// @param tint_b float 0.5 hidden=true The water's blue
// @param tint_strength float 0.3 0 1 step=0.01 How much the water tints
// @param wave_speed float 1 0 10 step=0.1 Radians in each second
// @param wave_scale float 10 0.1 50 step=0.1 Tens of radians across the screen, for the finest ripples
// @param time float 0 hidden=true clock=true rate=wave_speed wrap=62.831853

struct Settings {
    distortion: f32,
    tint_r: f32,
    tint_g: f32,
    tint_b: f32,
    tint_strength: f32,
    wave_speed: f32,
    wave_scale: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    // Fine ripples ride on a swell. At the full height they would fold the picture over itself.
    let phase = uv.yx * settings.wave_scale;
    let swell = sin(1.3 * phase + vec2(1.0, -0.8) * settings.time);
    let ripples = sin(10.0 * phase + 4.0 * swell.yx + vec2(2.3, 1.9) * settings.time);
    let offset = settings.distortion * vec2(1.0, 0.8) * (0.6 * swell + 0.16 * ripples);
    let color = textureSample(source, source_sampler, uv + offset);
    let tint = mix(vec3(1.0), vec3(settings.tint_r, settings.tint_g, settings.tint_b), settings.tint_strength);
    return vec4(color.rgb * tint, color.a);
}
