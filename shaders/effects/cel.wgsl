// @effect sampler=linear alpha=premultiplied An anime look: flat bands of light, and ink along silhouettes.
// @param strength float 1 0 1 step=0.01 From the picture as it is to the full look
// @param bands int 4 2 8 step=1 Steps of brightness
// @param ink float 0.7 0 1 step=0.01 How dark the lines are
// @param ink_threshold float 0.15 0 1 step=0.01 The step in lightness that gets a line
// @param saturation float 1.2 0 2 step=0.01 1 leaves it alone
// @param two_tone float 0.3 0 1 step=0.01 How cool the shadows turn, and how warm the lights
// @param glow float 0.3 0 1 step=0.01 How much the highlights are lifted
// @pass output when=is_on
#import lacquer::color::{luma, with_saturation}
#import lacquer::edges

struct Settings {
    strength: f32,
    bands: f32,
    ink: f32,
    ink_threshold: f32,
    saturation: f32,
    two_tone: f32,
    glow: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

// Both have a luma of 1.
const cool = vec3(0.72, 1.0, 1.8245);
const warm = vec3(1.3, 0.96, 0.5128);

fn is_on(size: vec2f) -> bool { return settings.strength > 0.0; }

/// From 0 to 1, in steps that look about even.
fn lightness(light: f32) -> f32 {
    return sqrt(saturate(light));
}

fn lightness_near(uv: vec2f) -> f32 {
    return lightness(luma(textureSample(source, linear, uv).rgb));
}

/// Sobel's gradient, scaled to 1 on a step from black to white. His kernels are sums of the four 2x2 blocks around a
/// pixel, so four linear samples do for eight reads.
fn gradient(uv: vec2f) -> f32 {
    let corner = 0.5 / vec2f(textureDimensions(source));
    let falling = lightness_near(uv + corner) - lightness_near(uv - corner);
    let rising = lightness_near(uv + vec2(corner.x, -corner.y)) - lightness_near(uv - vec2(corner.x, -corner.y));
    return length(vec2(falling + rising, falling - rising));
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, linear, uv);
    let level = lightness(luma(color.rgb) / max(color.a, 1e-4));
    let bands = clamp(settings.bands, 2.0, 8.0);
    let band = (min(floor(level * bands), bands - 1.0) + 0.5) / bands;
    // One gain for all channels keeps the hue. Its bound keeps black black, and the noise in shadows out of sight.
    let gain = band / max(level, 0.5 * band);
    var paint = max(with_saturation(color.rgb * (gain * gain), settings.saturation), vec3(0.0));
    paint *= mix(vec3(1.0), mix(cool, warm, saturate(2.0 * band - 0.5)), saturate(settings.two_tone));
    paint *= 1.0 + max(settings.glow, 0.0) * saturate(4.0 * band - 2.4);
    // The lines come from the source, in which bands have no edges.
    let line = 1.0 - saturate(settings.ink) * edges::ink(gradient(uv), settings.ink_threshold);
    return vec4(mix(color.rgb, paint * (line * line), saturate(settings.strength)), color.a);
}
