// @effect space=srgb Paints flat areas smooth, and keeps their edges sharp.
// @param radius float 3 1 8 step=1 The brush, in pixels
// @pass rows
// @pass squares entry=pool_rows source=rows
//
// Kuwahara et al. (1976): of the four squares that meet at a pixel, the most even gives its mean. Each square serves
// four pixels, so it is measured once, by rows and then columns.

struct Settings {
    radius: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var squares: texture_2d<f32>;

/// The deviation that marks a run with an invisible pixel in it, whose colour must not spread.
const unusable = -1.0;

fn reach() -> i32 {
    return i32(clamp(settings.radius, 0.0, 32.0));
}

/// The mean colour and standard deviation of a run of pixels, or of a run of such results.
fn pool(start: vec2i, along: vec2i, of_pixels: bool) -> vec4f {
    let origin = textureLoad(source, start, 0).rgb;  // Sums about this lose no precision.
    var sum = vec3(0.0);
    var spread = 0.0;
    var usable = true;
    for (var i = 0; i <= reach(); i++) {
        let part = textureLoad(source, start + i * along, 0);
        let offset = part.rgb - origin;
        sum += offset;
        spread += dot(offset, offset) + select(part.a * part.a, 0.0, of_pixels);
        usable &= select(part.a != unusable, part.a > 0.0, of_pixels);
    }
    let share = 1.0 / f32(reach() + 1);
    let mean = sum * share;
    return vec4(origin + mean, select(unusable, sqrt(max(spread * share - dot(mean, mean), 0.0)), usable));
}

@fragment
fn rows(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return pool(vec2i(position.xy), vec2(1, 0), true);
}

@fragment
fn pool_rows(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return pool(vec2i(position.xy), vec2(0, 1), false);
}

fn calmer(best: vec4f, corner: vec2i) -> vec4f {
    let square = textureLoad(squares, corner, 0);
    return select(best, square, square.a != unusable && square.a < best.a);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    var best = calmer(vec4(color.rgb, 1e9), pixel);
    best = calmer(best, pixel - vec2(reach(), 0));
    best = calmer(best, pixel - vec2(0, reach()));
    best = calmer(best, pixel - reach());
    return vec4(best.rgb, color.a);
}
