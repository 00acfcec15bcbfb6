// @filter alpha=straight Blends toward grey.
// @param amount float 1 0 1 How far
// @identity amount=0
#import lacquer::color::with_saturation
#import lacquer::filter::sample_source

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    return vec4(with_saturation(color.rgb, 1.0 - amount), color.a);
}
