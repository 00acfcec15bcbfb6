// @filter alpha=straight Scales the colour about its grey.
// @param amount float 1 0 3 0 is grey
// @identity amount=1
#import lacquer::color::with_saturation
#import lacquer::filter::sample_source

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    return vec4(with_saturation(color.rgb, amount), color.a);
}
