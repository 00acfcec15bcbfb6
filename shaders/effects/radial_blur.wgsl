// @effect sampler=linear alpha=premultiplied The streaks of a fast zoom.
// @param intensity float 0.02 0 0.2 step=0.001 How much of the way to the centre is blurred
// @param center_x float 0.5 0 1 step=0.01 The centre, from the left
// @param center_y float 0.5 0 1 step=0.01 The centre, from the top
// @param samples float 8 4 32 step=1 Taps along the way
// @pass smeared when=has_gaps
// @pass output source=smeared

struct Settings {
    intensity: f32,
    center_x: f32,
    center_y: f32,
    samples: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

fn count() -> f32 {
    return floor(clamp(settings.samples, 2.0, 64.0));
}

/// From one tap to the next, as a fraction of the way.
fn gap() -> f32 {
    return settings.intensity / (count() - 1.0);
}

fn to_center(uv: vec2f) -> vec2f {
    return vec2(settings.center_x, settings.center_y) - uv;
}

fn has_gaps(input_size: vec2f) -> bool {
    return abs(gap()) > 0.004;
}

/// Smears the picture over one gap, so that a long blur does not show separate copies.
@fragment
fn smeared(@location(0) uv: vec2f) -> @location(0) vec4f {
    let stride = 0.25 * gap() * to_center(uv);
    var sum = vec4(0.0);
    for (var i = 0; i < 4; i++) {
        sum += textureSample(source, source_sampler, uv + (f32(i) - 1.5) * stride);
    }
    return 0.25 * sum;
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let taps = count();
    let stride = gap() * to_center(uv);
    var sum = vec4(0.0);
    for (var i = 0.0; i < taps; i += 1.0) {
        sum += textureSample(source, source_sampler, uv + i * stride);
    }
    return sum / taps;
}
