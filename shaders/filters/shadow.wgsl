// @filter outset=outset A soft shadow in the shape of the content.
// @param color color #0009 Of the shadow
// @param offsetX length 0 -50 50 To the right
// @param offsetY length 4 -50 50 Downward
// @param spread length 6 0 100 The radius of its blur
// @identity color=transparent
//
// The last step. Its source is the blurred content, and its capture is what the entry was given.
#import lacquer::composite::over
#import lacquer::filter::{premultiply, sample_capture, sample_source, uniforms}

fn outset() -> f32 { return max(abs(offsetX), abs(offsetY)) + 3.0 * max(spread, 0.0); }

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let shade = sample_source(uv - vec2(offsetX, offsetY) * uniforms.texel_size).a;
    return over(sample_capture(uv), premultiply(color) * shade);
}
