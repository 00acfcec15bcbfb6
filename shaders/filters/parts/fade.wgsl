// @filter Fades a filter of several steps against what its first step was given.
// @param amount float 1
#import lacquer::filter::{sample_capture, sample_source}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    return mix(sample_capture(uv), sample_source(uv), amount);
}
