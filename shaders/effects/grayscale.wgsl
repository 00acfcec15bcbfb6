// @effect space=srgb Takes the colour out.
// @param intensity float 1 0 1 step=0.01 How much of it
// @param luminance_r float 0.2126 hidden=true Red's share of the grey
// @param luminance_g float 0.7152 hidden=true Green's share
// @param luminance_b float 0.0722 hidden=true Blue's share

struct Settings {
    intensity: f32,
    luminance_r: f32,
    luminance_g: f32,
    luminance_b: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let grey = dot(color.rgb, vec3(settings.luminance_r, settings.luminance_g, settings.luminance_b));
    return vec4(mix(color.rgb, vec3(grey), settings.intensity), color.a);
}
