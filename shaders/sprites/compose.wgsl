// The stages of the 2D pipeline that are not effects.
#import lacquer::color::srgb_to_linear

/// What the numbers in a buffer mean.
struct Reading {
    is_encoded: u32,
    is_opaque: u32,
}

@group(0) @binding(0) var buffer: texture_2d<f32>;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var<uniform> reading: Reading;
@group(0) @binding(3) var glowing: texture_2d<f32>;

fn light_at(texel: vec2i) -> vec4f {
    var color = textureLoad(buffer, texel, 0);
    if reading.is_encoded != 0 {
        color = vec4(srgb_to_linear(color.rgb), color.a);
    }
    return color;
}

fn finished(mean: vec4f) -> vec4f {
    return vec4(mean.rgb, select(mean.a, 1.0, reading.is_opaque != 0));
}

@fragment
fn decode(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return finished(light_at(vec2i(position.xy)));
}

/// What `resolve` gives for a buffer of just twice the size.
@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let first = 2 * vec2i(position.xy);
    let above = light_at(first) + light_at(first + vec2(1, 0));
    return finished(0.25 * (above + (light_at(first + vec2(0, 1)) + light_at(first + vec2(1, 1)))));
}

/// The mean of the texels whose centres are well inside the pixel, or else the nearest. Nothing from beyond its edges
/// comes in, so at any scale a pixel that is all of one colour keeps it.
@fragment
fn resolve(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let centre = uv * vec2f(textureDimensions(buffer));
    let reach = max(0.5 * centre / position.xy - 1.0 / 32.0, vec2(0.5));
    let first = vec2i(floor(centre - reach + 0.5));
    let last = max(vec2i(floor(centre + reach - 0.5)), first);
    var sum = vec4f();
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            sum += light_at(vec2(x, y));
        }
    }
    return finished(sum / f32((last.x - first.x + 1) * (last.y - first.y + 1)));
}

/// `glowing` is the effects buffer with its bloom. The buffer's own alpha says how much of the picture it hides.
@fragment
fn add_effects(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let hidden = select(saturate(textureLoad(buffer, pixel, 0).a), 0.0, reading.is_opaque != 0);
    return vec4(textureLoad(picture, pixel, 0).rgb * (1.0 - hidden) + textureLoad(glowing, pixel, 0).rgb, 1.0);
}

@fragment
fn add_ui(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let above = textureLoad(buffer, vec2i(position.xy), 0);
    return vec4(above.rgb + textureLoad(picture, vec2i(position.xy), 0).rgb * (1.0 - above.a), 1.0);
}
