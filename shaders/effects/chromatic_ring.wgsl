// @effect sampler=linear alpha=premultiplied The colour fringes of a cheap lens, growing toward the edges.
// @param intensity float 0.008 0 0.05 step=0.001 The largest shift, as a fraction of the screen
// @param radius float 0.8 0 2 step=0.01 How far from the centre it is at its largest
// @param falloff float 0.4 0.01 1 step=0.01 How much nearer it starts
#import lacquer::composite::split_channels
#import lacquer::shapes::ease

struct Settings {
    intensity: f32,
    radius: f32,
    falloff: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let outward = uv - 0.5;
    let away = length(outward);
    let amount = settings.intensity * ease(settings.radius - settings.falloff, settings.radius, away);
    let shift = outward * (amount / max(away, 1e-4));
    let red = textureSample(source, source_sampler, uv + shift);
    let blue = textureSample(source, source_sampler, uv - shift);
    return split_channels(red, color, blue);
}
