// A light's reflection on water, broken into rows as wide as a sprite's pixels.
#import lacquer::noise::value_noise

@fragment
fn fragment(@location(1) color: vec4f, @location(2) local: vec2f, @location(3) world: vec2f) -> @location(0) vec4f {
    let row = floor(world.y);
    let swell = value_noise(vec2(row * 0.83, 1.5 * uniforms.time));
    let aside = abs(2.0 * local.x - 1.0 + 0.25 * sin(row * 1.7 + 3.0 * uniforms.time));
    let reach = 0.75 * (1.0 - 0.6 * local.y) * smoothstep(0.25, 0.9, swell);
    return vec4(color.rgb, step(aside, reach) * (1.0 - local.y));
}
