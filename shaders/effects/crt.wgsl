// @effect space=srgb sampler=linear alpha=premultiplied An old television tube, with black beyond the glass.
// @param scanline_intensity float 0.3 0 2 step=0.01 How much every other row dims
// @param curvature float 0.02 0 1 step=0.01 How much the glass bulges
// @param chromatic_amount float 0.003 0 0.1 step=0.001 How far red and blue part, as a fraction of the width
// @param vignette_amount float 0.5 0 2 step=0.01 How much the corners dim
#import lacquer::shapes::coverage

struct Settings {
    scanline_intensity: f32,
    curvature: f32,
    chromatic_amount: f32,
    vignette_amount: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(source));
    let flat = 2.0 * uv - 1.0;
    let bulged = flat * (1.0 + settings.curvature * dot(flat, flat));
    let seen = 0.5 + 0.5 * bulged;
    let apart = vec2(settings.chromatic_amount, 0.0);
    let beams = vec3(
        textureSample(source, source_sampler, seen + apart).r,
        textureSample(source, source_sampler, seen).g,
        textureSample(source, source_sampler, seen - apart).b);
    let beyond = (abs(bulged) - 1.0) * 0.5 * size;
    let glass = coverage(beyond.x) * coverage(beyond.y);
    let row = saturate(1.0 - settings.scanline_intensity * f32(u32(position.y) & 1u));
    let corners = saturate(1.0 - settings.vignette_amount * 0.5 * dot(flat, flat));
    return vec4(beams * (glass * row * corners), 1.0);
}
