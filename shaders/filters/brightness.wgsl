// @filter alpha=straight Multiplies the colour.
// @param amount float 1 0 3 0 is black
// @identity amount=1
#import lacquer::filter::sample_source

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    return vec4(color.rgb * amount, color.a);
}
