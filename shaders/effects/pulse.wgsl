// @effect order=1 A vignette that breathes.
// @param strength float 0.6 How dark it gets
// @param speed float 2 Radians in each second
// @param time float 0 clock=true rate=speed wrap=6.2831853 The phase, in radians
// @param _pad float 0 hidden=true

struct Settings {
    strength: f32,
    speed: f32,
    time: f32,
    _pad: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let depth = settings.strength * (1.0 + sin(settings.time));
    return vec4(color.rgb * max(1.0 - depth * length(uv - 0.5), 0.0), color.a);
}
