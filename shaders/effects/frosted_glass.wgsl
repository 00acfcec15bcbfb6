// @effect sampler=linear alpha=premultiplied Pebbled glass: each pane shifts the picture its own way.
// @param intensity float 0.01 0 0.05 step=0.001 The largest shift, as a fraction of the screen
// @param scale float 10 1 50 step=1 Panes across the screen
#import lacquer::noise::random_bytes

struct Settings {
    intensity: f32,
    scale: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let panes = uv * max(settings.scale, 0.0) + 1e-3;
    let shift = 2.0 * random_bytes(vec3(vec2u(panes), 1u)).xy - 1.0;
    // A bevel bends the view toward the middle of the pane, and catches light from the top left.
    let within = 2.0 * fract(panes) - 1.0;
    let bevel = saturate(abs(within) * 4.0 - 3.0);
    let tilt = -sign(within) * bevel * bevel;
    let color = textureSample(source, source_sampler, uv + settings.intensity * mix(shift, tilt, abs(tilt)));
    return vec4(color.rgb * (1.0 + min(15.0 * abs(settings.intensity), 0.3) * (tilt.x + tilt.y)), color.a);
}
