// @morph A diamond of the new image grows from the centre.
// @param softness float 0.1 0 1 Of its edge
#import lacquer::filter::{FullscreenVertexOutput, content_uv, morph_progress}
#import lacquer::morph::revealed

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4f {
    let from_centre = abs(content_uv(in.uv) - 0.5);
    let edge = max(softness, 0.001);
    let front = morph_progress() * (1.0 + edge);
    // `revealed` mixes the two images, and is exactly the old one at progress 0 and the new one at 1.
    return revealed(in.uv, smoothstep(0.0, edge, front - from_centre.x - from_centre.y));
}
