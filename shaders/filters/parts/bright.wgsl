// @filter The share of each pixel that glows: the first step of `bloom`.
// @param threshold float 0.7
#import lacquer::color::luma
#import lacquer::filter::sample_source

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    let level = pow(max(luma(color.rgb), 1e-10), 1.0 / 2.2);
    return color * saturate((level - threshold) / level);
}
