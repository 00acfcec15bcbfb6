// @effect sampler=linear alpha=premultiplied Shafts of light from the bright parts of the picture.
// @param intensity float 0.5 0 2 step=0.01 How bright the shafts are
// @param decay float 0.97 0.9 1 step=0.001 What is left of the light after each step
// @param density float 1 0 2 step=0.01 How much of the way to the light is searched
// @param num_samples int 64 hidden=true Steps that the light is summed over, up to 128
// @param light_pos_x float 0.5 -1 2 step=0.01 The light, from the left
// @param light_pos_y float 0.3 -1 2 step=0.01 The light, from the top
// @pass bright scale=0.5
// @pass fine size=reduced source=bright
// @pass medium size=reduced source=fine
// @pass rays entry=shafts size=reduced source=medium
//
// Mitchell's march toward the light (GPU Gems 3, 2007). Zooms about one point multiply, so passes of 6, 6 and 8 taps
// reach 288 places on the way.
#import lacquer::color::luma
#import lacquer::composite::add_light

struct Settings {
    intensity: f32,
    decay: f32,
    density: f32,
    num_samples: u32,
    light_pos_x: f32,
    light_pos_y: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var rays: texture_2d<f32>;

/// Shafts are soft, so a few hundred rows hold them.
fn reduced(input_size: vec2f) -> vec2f {
    return input_size * min(0.5, 400.0 / input_size.y);
}

fn zoomed(uv: vec2f, zoom: f32) -> vec3f {
    let light = vec2(settings.light_pos_x, settings.light_pos_y);
    return textureSample(source, source_sampler, light + (uv - light) * zoom).rgb;
}

/// The zoom from one tap of the last pass to the next. The eighth also stands for what is left of the way.
fn stride() -> f32 {
    return pow(clamp(1.0 - settings.density, 0.05, 0.999), 0.125);
}

/// The total weight of the steps that fall in the first `part` of the way to the light.
fn weight_within(part: f32) -> f32 {
    let steps = f32(min(settings.num_samples, 128u)) * saturate(part / max(settings.density, 0.001));
    let decay = clamp(settings.decay, 0.01, 0.9999);
    return (1.0 - pow(decay, steps)) / (1.0 - decay);
}

/// The mean of six taps, each `zoom` times as far from the light as the last. They fade as the march does.
fn fill(uv: vec2f, zoom: f32) -> vec4f {
    let steps = f32(min(settings.num_samples, 128u)) * (1.0 - zoom) / max(settings.density, 0.001);
    let fade = zoom * pow(clamp(settings.decay, 0.01, 1.0), 0.6 * steps);
    var sum = vec4(0.0);
    var weight = 1.0;
    var total_zoom = 1.0;
    for (var i = 0; i < 6; i++) {
        sum += weight * vec4(zoomed(uv, total_zoom), 1.0);
        weight *= fade;
        total_zoom *= zoom;
    }
    return sum / sum.a;
}

@fragment
fn bright(@location(0) uv: vec2f) -> @location(0) vec4f {
    let light = saturate(textureSample(source, source_sampler, uv).rgb);
    return vec4(light * saturate(luma(light) - 0.7), 1.0);
}

@fragment
fn fine(@location(0) uv: vec2f) -> @location(0) vec4f {
    return fill(uv, pow(stride(), 1.0 / 36.0));
}

@fragment
fn medium(@location(0) uv: vec2f) -> @location(0) vec4f {
    return fill(uv, pow(stride(), 1.0 / 6.0));
}

@fragment
fn shafts(@location(0) uv: vec2f) -> @location(0) vec4f {
    let ratio = stride();
    var sum = vec3(0.0);
    var zoom = 1.0;
    var counted = 0.0;
    for (var i = 0; i < 8; i++) {
        let total = weight_within(select(1.0 - zoom * ratio, 1e3, i == 7));
        sum += (total - counted) * zoomed(uv, zoom);
        counted = total;
        zoom *= ratio;
    }
    return vec4(sum, 1.0);
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    return add_light(color, textureSample(rays, source_sampler, uv).rgb * settings.intensity);
}
