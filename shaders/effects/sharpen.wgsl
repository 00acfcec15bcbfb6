// @effect space=srgb alpha=premultiplied Makes fine detail crisper.
// @param strength float 0.5 0 3 step=0.01 How much
#import lacquer::composite::atop

struct Settings {
    strength: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    let around = textureLoad(source, pixel + vec2(1, 0), 0) + textureLoad(source, pixel - vec2(1, 0), 0)
        + textureLoad(source, pixel + vec2(0, 1), 0) + textureLoad(source, pixel - vec2(0, 1), 0);
    // A transparent neighbour counts as this pixel, so an outline gets no halo.
    let detail = color.rgb - atop(0.25 * around, color).rgb;
    return vec4(clamp(color.rgb + 4.0 * settings.strength * detail, vec3(0.0), vec3(max(color.a, 0.0))), color.a);
}
