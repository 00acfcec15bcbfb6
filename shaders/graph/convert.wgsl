// The small stages between effects. They fuse like any other.
#import lacquer::color

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var<uniform> highest_code: f32;

fn read(position: vec4f) -> vec4f {
    return textureLoad(source, vec2i(position.xy), 0);
}

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return read(position);
}

@fragment
fn resize(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(source, linear_sampler, uv);
}

@fragment
fn to_srgb(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let light = read(position);
    return vec4(color::linear_to_srgb(light.rgb), light.a);
}

@fragment
fn to_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let encoded = read(position);
    return vec4(color::srgb_to_linear(encoded.rgb), encoded.a);
}

// The same for half floats, without the six logarithms and exponentials. From 0 to 1 the curves are minimax polynomials,
// within 0.00016 and within 0.012%: less than a half float's own rounding at white.

fn polynomial(x: vec3f, c: array<f32, 7>) -> vec3f {
    let xx = x * x;
    return c[0] + c[1] * x + xx * (c[2] + c[3] * x + xx * (c[4] + c[5] * x + xx * c[6]));
}

@fragment
fn to_srgb_half(@builtin(position) position: vec4f) -> @location(0) vec4f {
    const fit = array(-0.042154367, 1.5730391, -1.8784837, 3.8123703, -4.83351, 3.2607997, -0.89206096);
    let light = read(position);
    var encoded = polynomial(light.rgb * inverseSqrt(light.rgb), fit);
    if any(light.rgb > vec3(1.0)) {
        encoded = select(encoded, color::linear_to_srgb(light.rgb), light.rgb > vec3(1.0));
    }
    return vec4(select(encoded, light.rgb * 12.92, light.rgb <= vec3(0.0031308)), light.a);
}

@fragment
fn to_linear_half(@builtin(position) position: vec4f) -> @location(0) vec4f {
    const fit = array(0.00085808654, 0.035039143, 0.49139327, 0.80599644, -0.61853389, 0.40188087, -0.11663393);
    let encoded = read(position);
    var light = polynomial(encoded.rgb, fit);
    if any(encoded.rgb > vec3(1.0)) {
        light = select(light, color::srgb_to_linear(encoded.rgb), encoded.rgb > vec3(1.0));
    }
    return vec4(select(light, encoded.rgb * (1.0 / 12.92), encoded.rgb <= vec3(0.04045)), encoded.a);
}

@fragment
fn to_premultiplied(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return color::premultiply(read(position));
}

@fragment
fn to_straight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return color::unpremultiply(read(position));
}

/// Rounds to the target's codes, up or down at random in proportion to the remainder, so that the mean is right.
/// The noise is Jimenez's interleaved gradient ("Next Generation Post Processing in Call of Duty", 2014).
@fragment
fn dither(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let value = read(position);
    let noise = fract(52.9829189 * fract(dot(position.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    let codes = saturate(value.rgb) * highest_code;
    // Narrowed by the error of a half float, so that a value that is one of the codes stays that code.
    let width = max(0.998 - codes / 1024.0, vec3(0.0));
    return vec4(round(codes + noise * width) / highest_code, value.a);
}
