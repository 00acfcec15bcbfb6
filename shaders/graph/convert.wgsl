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

/// For half floats, without the logarithms and exponentials. Up to 1 the curve is a minimax polynomial that is within
/// 0.012%, a quarter of a half float's own rounding. The other way, a polynomial is slower than the power.
@fragment
fn to_linear_half(@builtin(position) position: vec4f) -> @location(0) vec4f {
    const c = array(0.00085808654, 0.035039143, 0.49139327, 0.80599644, -0.61853389, 0.40188087, -0.11663393);
    let encoded = read(position);
    let x = encoded.rgb;
    if max(x.r, max(x.g, x.b)) > 1.0 {
        return vec4(color::srgb_to_linear(x), encoded.a);
    }
    let curved = c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * (c[4] + x * (c[5] + x * c[6])))));
    return vec4(select(curved, x * (1.0 / 12.92), x <= vec3(0.04045)), encoded.a);
}

@fragment
fn to_premultiplied(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return color::premultiply(read(position));
}

@fragment
fn to_straight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return color::unpremultiply(read(position));
}

@fragment
fn clip(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return saturate(read(position));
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
