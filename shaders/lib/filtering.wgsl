// Reading an image smoothly. Positions are in its own pixels, and the sampler must be linear.
#define_import_path lacquer::filtering

/// A cubic B-spline through the texels, from four linear samples (Sigg and Hadwiger, "Fast Third-Order Texture
/// Filtering", 2005). It adds a variance of a third of a texel squared.
fn sample_spline(image: texture_2d<f32>, linear: sampler, position: vec2f) -> vec4f {
    let corner = floor(position - 0.5);
    let t = position - 0.5 - corner;
    let s = 1.0 - t;
    let first = s * s * s * (1.0 / 6.0);
    let last = t * t * t * (1.0 / 6.0);
    let before = first + 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    let after = 1.0 - before;

    let texel = 1.0 / vec2f(textureDimensions(image));
    let low = (corner + 0.5 - first / before) * texel;
    let high = (corner + 1.5 + last / after) * texel;
    let above = before.x * textureSampleLevel(image, linear, low, 0.0)
        + after.x * textureSampleLevel(image, linear, vec2(high.x, low.y), 0.0);
    let below = before.x * textureSampleLevel(image, linear, vec2(low.x, high.y), 0.0)
        + after.x * textureSampleLevel(image, linear, high, 0.0);
    return before.y * above + after.y * below;
}

/// For shrinking by a whole factor with a quadratic B-spline, which spans three blocks of that many texels: the weights
/// of texel `i` in each block. Wherever a texel lies it counts the same and is spread as widely, so nothing flickers as
/// it moves. It adds a variance of a quarter of a block squared.
fn shrink_weights(i: i32, factor: i32) -> vec3f {
    let t = (f32(i) + 0.5) / f32(factor);
    return vec3(0.5 * t * t, 0.5 + t - t * t, 0.5 * (1.0 - t) * (1.0 - t)) / f32(factor);
}

/// Shrinks along `axis`, which is (1, 0) or (0, 1), by a multiple of four. `position` is in the result's pixels.
/// Each sample stands for two texels.
fn shrink_line(image: texture_2d<f32>, linear: sampler, position: vec2f, axis: vec2f, factor: i32) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(image));
    let starts = (dot(position, axis) + vec3(-1.5, -0.5, 0.5)) * f32(factor) + 0.5;
    var sum = vec4f();
    for (var four = 0; four < factor; four += 4) {
        for (var i = 0; i < 4; i += 2) {
            let second = shrink_weights(four + i + 1, factor);
            let both = shrink_weights(four + i, factor) + second;
            let at = starts + f32(four + i) + second / both;
            for (var block = 0; block < 3; block++) {
                let uv = select(position, vec2(at[block]), axis == vec2(1.0)) * texel;
                sum += both[block] * textureSampleLevel(image, linear, uv, 0.0);
            }
        }
    }
    return sum;
}
