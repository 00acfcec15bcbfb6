// Finding edges in a premultiplied image.
#define_import_path lacquer::edges
#import lacquer::color::luma

/// Luma from 0 to 1, so that a highlight's edge is no stronger than white's.
fn level_at(image: texture_2d<f32>, pixel: vec2i) -> f32 {
    return saturate(luma(textureLoad(image, pixel, 0).rgb));
}

fn level_near(image: texture_2d<f32>, linear: sampler, uv: vec2f) -> f32 {
    return saturate(luma(textureSampleLevel(image, linear, uv, 0.0).rgb));
}

/// Each argument is a difference between opposite neighbours.
fn sobel_length(across: f32, down: f32, falling: f32, rising: f32) -> f32 {
    return length(vec2(2.0 * across + falling + rising, 2.0 * down + falling - rising));
}

/// The size of the Sobel gradient of luma: 4 on a step from black to white.
fn sobel(image: texture_2d<f32>, pixel: vec2i) -> f32 {
    return sobel_length(
        level_at(image, pixel + vec2(1, 0)) - level_at(image, pixel - vec2(1, 0)),
        level_at(image, pixel + vec2(0, 1)) - level_at(image, pixel - vec2(0, 1)),
        level_at(image, pixel + vec2(1, 1)) - level_at(image, pixel - vec2(1, 1)),
        level_at(image, pixel + vec2(1, -1)) - level_at(image, pixel - vec2(1, -1)));
}

/// The same with taps `spacing` pixels apart, which need not be whole.
fn wide_sobel(image: texture_2d<f32>, linear: sampler, uv: vec2f, spacing: f32) -> f32 {
    let falling = spacing / vec2f(textureDimensions(image));
    let rising = vec2(falling.x, -falling.y);
    let across = vec2(falling.x, 0.0);
    let down = vec2(0.0, falling.y);
    return sobel_length(
        level_near(image, linear, uv + across) - level_near(image, linear, uv - across),
        level_near(image, linear, uv + down) - level_near(image, linear, uv - down),
        level_near(image, linear, uv + falling) - level_near(image, linear, uv - falling),
        level_near(image, linear, uv + rising) - level_near(image, linear, uv - rising));
}

/// How much of an ink line a gradient earns. It is one half at `threshold`, and soft enough to anti-alias the line.
fn ink(gradient: f32, threshold: f32) -> f32 {
    return saturate(0.5 + (gradient - threshold - 0.002) / (0.6 * abs(threshold) + 0.002));
}
