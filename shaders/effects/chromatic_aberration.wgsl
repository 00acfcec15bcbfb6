// @effect sampler=linear alpha=premultiplied Smears red and blue along a line, and leaves green sharp.
// @param intensity float 0.005 0 0.1 step=0.001 The line's length, as a fraction of the screen
// @param samples float 3 1 16 step=1 Taps along it. One gives a plain shift
// @param direction_x float 1 hidden=true The line's direction, rightward
// @param direction_y float 0 hidden=true The line's direction, downward
#import lacquer::composite::split_channels

struct Settings {
    intensity: f32,
    samples: f32,
    direction_x: f32,
    direction_y: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let direction = vec2(settings.direction_x, settings.direction_y);
    let line = direction * (settings.intensity / max(length(direction), 1e-6));
    let count = i32(clamp(settings.samples, 1.0, 32.0));
    let ahead = textureSample(source, source_sampler, uv + 0.5 * line);
    let behind = textureSample(source, source_sampler, uv - 0.5 * line);
    if count == 1 {
        return split_channels(ahead, color, behind);
    }
    var sum = ahead + behind;
    if count % 2 == 1 {
        sum += color;
    }
    // The rest come in pairs about the pixel, so up to three taps take no turn of the loop.
    for (var i = 1; i < count / 2; i++) {
        let offset = line * (0.5 - f32(i) / f32(count - 1));
        sum += textureSample(source, source_sampler, uv + offset) + textureSample(source, source_sampler, uv - offset);
    }
    let mean = sum / f32(count);
    return split_channels(mean, color, mean);
}
