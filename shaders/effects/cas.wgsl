// @effect order=-200 Sharpens soft detail, and leaves alone edges that have contrast already.
// @param sharpness float 0.5 0 1 step=0.01 From mild to strong
//
// After Lottes, "FidelityFX Contrast Adaptive Sharpening" (2019).

struct Settings {
    sharpness: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

/// Colour under a transparent pixel means nothing, so `own` shows through it.
fn neighbor(pixel: vec2i, own: vec3f) -> vec3f {
    let color = textureLoad(source, pixel, 0);
    return mix(own, color.rgb, color.a);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    let own = color.rgb;
    let north = neighbor(pixel + vec2(0, -1), own);
    let south = neighbor(pixel + vec2(0, 1), own);
    let west = neighbor(pixel + vec2(-1, 0), own);
    let east = neighbor(pixel + vec2(1, 0), own);

    // The nearer that the neighbourhood is to black or to white, the less room there is to overshoot.
    let least = min(own, min(min(north, south), min(west, east)));
    let most = max(own, max(max(north, south), max(west, east)));
    let room = sqrt(saturate(min(least, 1.0 - most) / max(most, vec3(1e-6))));
    let lobe = room / mix(8.0, 5.0, saturate(settings.sharpness));
    let sharp = own + (4.0 * own - north - south - west - east) * lobe / (1.0 - 4.0 * lobe);
    return vec4(select(own, saturate(sharp), room > vec3(0.0)), color.a);
}
