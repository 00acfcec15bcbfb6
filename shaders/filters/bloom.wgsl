// @filter outset=outset Makes bright parts glow.
// @param radius length 12 0 100 Of the glow, as for blur
// @param threshold float 0.7 0 1 The brightness above which things glow
// @param intensity float 1 0 4 How much of the glow is added
// @identity intensity=0
//
// The last step. Its source is the glow, and its capture is what the entry was given.
#import lacquer::filter::{sample_capture, sample_source}

fn outset() -> f32 { return 3.0 * radius; }

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let content = sample_capture(uv);
    return clamp(content + intensity * sample_source(uv), min(content, vec4(0.0)), max(content, vec4(1.0)));
}
