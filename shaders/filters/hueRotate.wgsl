// @filter alpha=straight Turns every hue around the colour wheel.
// @param angle angle 0 -180 180 How far
// @identity angle=0
#import lacquer::filter::sample_source

// From Filter Effects Module Level 1. Each line of the matrix makes one channel.
const grey = vec3(0.213, 0.715, 0.072);
const quarter_turn = mat3x3f(
    -0.213, -0.715, 0.928,
    0.143, 0.140, -0.283,
    -0.787, 0.715, 0.072,
);

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    let along = mix(vec3(dot(color.rgb, grey)), color.rgb, cos(angle));
    return vec4(along + sin(angle) * color.rgb * quarter_turn, color.a);
}
