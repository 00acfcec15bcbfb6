// @filter alpha=straight Multiplies alpha.
// @param amount float 1 0 1 0 is invisible
// @identity amount=1
#import lacquer::filter::sample_source

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    return vec4(color.rgb, color.a * saturate(amount));
}
