// @filter
// @param spacing length 4 1 16 The distance between dark rows
// @param strength float 0.4 0 1 How dark they are
#import lacquer::filter::{FullscreenVertexOutput, sample_source, uniforms}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4f {
    let settings = uniforms.params[0];
    let in_dark_row = fract(in.position.y / max(settings.x, 1.0)) >= 0.5;
    let color = sample_source(in.uv);
    return vec4(color.rgb * select(1.0, 1.0 - settings.y, in_dark_row), color.a);
}
