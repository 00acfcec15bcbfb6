// @effect sampler=linear alpha=premultiplied A narrow band of focus, which makes a scene look like a model.
// @param blur_amount float 3 0 10 step=0.1 About a third of the blur's reach, in pixels
// @param focus_position float 0.5 0 1 step=0.01 The band's middle, from the top
// @param focus_width float 0.1 0.01 0.5 step=0.01 Half of its height
// @param focus_falloff float 0.15 0.01 0.5 step=0.01 How much further the blur takes to build up
// @pass down scale=0.5
// @pass across scale=0.5 source=down
// @pass blurred entry=fill scale=0.5 source=across when=has_gaps
//
// The blur varies only from row to row, so it separates exactly if columns go first.
#import lacquer::color::with_saturation
#import lacquer::shapes::ease

struct Settings {
    blur_amount: f32,
    focus_position: f32,
    focus_width: f32,
    focus_falloff: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var blurred: texture_2d<f32>;

fn at(uv: vec2f) -> vec4f {
    return textureSample(source, source_sampler, uv);
}

fn defocus(uv: vec2f) -> f32 {
    return ease(0.0, settings.focus_falloff, abs(uv.y - settings.focus_position) - settings.focus_width);
}

/// Between taps, for a source that has one texel to `texel` pixels.
fn spacing(uv: vec2f, texel: f32) -> vec2f {
    return settings.blur_amount * defocus(uv) / (texel * vec2f(textureDimensions(source)));
}

fn tent(uv: vec2f, stride: vec2f) -> vec4f {
    var sum = vec4(0.0);
    for (var i = -3; i <= 3; i++) {
        sum += f32(4 - abs(i)) / 16.0 * at(uv + f32(i) * stride);
    }
    return sum;
}

@fragment
fn down(@location(0) uv: vec2f) -> @location(0) vec4f {
    return tent(uv, vec2(0.0, spacing(uv, 1.0).y));
}

@fragment
fn across(@location(0) uv: vec2f) -> @location(0) vec4f {
    return tent(uv, vec2(spacing(uv, 2.0).x, 0.0));
}

fn has_gaps(input_size: vec2f) -> bool {
    return settings.blur_amount > 3.0;
}

/// Merges the separate copies that widely spaced taps leave.
@fragment
fn fill(@location(0) uv: vec2f) -> @location(0) vec4f {
    let falling = 0.25 * spacing(uv, 2.0);
    let rising = vec2(falling.x, -falling.y);
    return 0.25 * (at(uv + falling) + at(uv - falling) + at(uv + rising) + at(uv - rising));
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = at(uv);
    let amount = defocus(uv);
    // Half size is itself a blur, so the least blurred rows blend in from the sharp picture.
    let share = saturate(1.3 * abs(settings.blur_amount) * amount);
    let soft = mix(color, textureSample(blurred, source_sampler, uv), share);
    return vec4(max(with_saturation(soft.rgb, 1.0 + 0.2 * amount), min(soft.rgb, vec3(0.0))), soft.a);
}
