// @effect space=srgb alpha=premultiplied Black bars above and below.
// @param bar_height float 0.12 0 1 step=0.01 Each bar, as a fraction of the height
// @param softness float 0 0 1 step=0.01 Feathers the edge, by this fraction of a bar
// @param aspect_ratio float 0 0 3 step=0.01 If above 0, the bars leave a picture of this width to height
#import lacquer::shapes::bars

struct Settings {
    bar_height: f32,
    softness: f32,
    aspect_ratio: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let size = vec2f(textureDimensions(source));
    let fitted = 0.5 * (size.y - size.x / max(settings.aspect_ratio, 0.01));
    let bar = select(settings.bar_height * size.y, fitted, settings.aspect_ratio > 0.01);
    return mix(color, vec4(0.0, 0.0, 0.0, 1.0), bars(position.y, size.y, bar, settings.softness));
}
