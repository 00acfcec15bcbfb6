// @filter Dark lines across the content.
// @param spacing length 4 1 20 From one line to the next
// @param strength float 0.4 0 1 How dark they are
// @identity strength=0
#import lacquer::filter::{FullscreenVertexOutput, content_point, sample_source}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4f {
    // Linear light, with premultiplied alpha. Use `unpremultiply` and `premultiply` around anything but scaling.
    let color = sample_source(in.uv);
    let on_line = step(0.5, fract(content_point(in.uv).y / max(spacing, 1.0)));
    return vec4(color.rgb * (1.0 - strength * on_line), color.a);
}
