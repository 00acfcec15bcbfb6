// @filter alpha=straight Scales the colour about one half.
// @param amount float 1 0 3 0 is flat grey
// @identity amount=1
#import lacquer::filter::sample_source

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    return vec4((color.rgb - 0.5) * amount + 0.5, color.a);
}
