// @morph Fades in soft patches.
// @param spread float 0.6 0 1 How long the last patch waits; 0 is a plain fade
// @param scale length 56 4 400 The size of the patches
// @param softness float 0.5 0 1 How long each takes
// @param seed float 0 0 100 Picks the pattern
#import lacquer::filter::content_point
#import lacquer::morph::{revealed, staggered}
#import lacquer::noise::fractal_noise

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let turn = smoothstep(0.2, 0.8, fractal_noise(content_point(uv) / max(scale, 1.0) + seed * vec2(7.31, 3.17)));
    return revealed(uv, staggered(turn, saturate(spread) / max(saturate(spread) + saturate(softness), 1e-4)));
}
