// @effect phase=hdr_post order=1000 alpha=premultiplied Fits the light of a scene into the range of a display.
// @param curve int agx options=agx|aces|neutral|reinhard The response to light
// @param exposure float 0 -10 10 step=0.1 In stops, before the curve
#import lacquer::color::{brightest, finite, unpremultiply}

struct Settings {
    curve: u32,
    exposure: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

/// Sobotka's AgX, with Wrensch's polynomial for its sigmoid ("Minimal AgX Implementation", 2023).
fn agx(light: vec3f) -> vec3f {
    const inset = mat3x3f(
        0.8424791, 0.0784336, 0.0792237,
        0.0423282, 0.8784686, 0.0791661,
        0.0423757, 0.0784336, 0.8791430,
    );
    const outset = mat3x3f(
        1.1968790, -0.0980209, -0.0990297,
        -0.0528969, 1.1519031, -0.0989612,
        -0.0529716, -0.0980435, 1.1510737,
    );
    // From 10 stops under mid-grey to 6.5 over it.
    let x = saturate((log2(max(light * inset, vec3(1e-10))) - log2(0.18) + 10.0) / 16.5);
    let shown = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(shown * outset, vec3(1e-10)), vec3(2.2));
}

/// Hill's fit of the ACES 1.0 rendering and sRGB output transforms.
fn aces(light: vec3f) -> vec3f {
    const to_aces = mat3x3f(
        0.59719, 0.35458, 0.04823,
        0.07600, 0.90834, 0.01566,
        0.02840, 0.13383, 0.83777,
    );
    const to_display = mat3x3f(
        1.60475, -0.53108, -0.07367,
        -0.10208, 1.10813, -0.00605,
        -0.00327, -0.07276, 1.07602,
    );
    let x = light * to_aces;
    return ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081)) * to_display;
}

/// The Khronos PBR Neutral tone mapper (2024).
fn neutral(light: vec3f) -> vec3f {
    const reflection = 0.04;
    const knee = 0.8 - reflection;
    let least = min(min(light.r, light.g), min(light.b, 2.0 * reflection));
    let base = light - (least - least * least / (4.0 * reflection));
    let peak = max(max(base.r, base.g), max(base.b, knee));
    let fitted = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(fitted), base * (fitted / peak), 1.0 / (0.15 * (peak - fitted) + 1.0));
}

fn respond(scene: vec3f) -> vec3f {
    let light = min(scene * exp2(clamp(settings.exposure, -64.0, 64.0)), vec3(1e9));
    switch settings.curve {
        case 1u: { return saturate(aces(light)); }
        case 2u: { return saturate(neutral(light)); }
        case 3u: { return light / (1.0 + light); }  // Reinhard et al., 2002, on each channel
        default: { return saturate(agx(light)); }
    }
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = finite(textureSample(source, source_sampler, uv));
    let alpha = min(color.a, 1.0);
    var shown = vec4(respond(unpremultiply(vec4(color.rgb, alpha)).rgb), 1.0) * alpha;

    // Far more light than its alpha accounts for is a glow, as of fire. It gets the alpha that it needs to be seen.
    let strength = min(brightest(color.rgb), 1.0);
    if strength > 16.0 * alpha {
        let glow = respond(color.rgb * (1.0 - 16.0 * alpha / strength));
        shown += vec4(glow, brightest(glow)) * (1.0 - alpha);
    }
    return shown;
}
