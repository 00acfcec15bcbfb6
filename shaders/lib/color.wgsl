// Colour arithmetic for effects to import.
#define_import_path lacquer::color

/// Rec. 709 weights.
fn luma(rgb: vec3f) -> f32 {
    return dot(rgb, vec3(0.2126, 0.7152, 0.0722));
}

/// The largest channel.
fn brightest(rgb: vec3f) -> f32 {
    return max(rgb.r, max(rgb.g, rgb.b));
}

/// The sRGB transfer curve (IEC 61966-2-1). Values outside 0 to 1 follow the segment next to them.
fn srgb_to_linear(encoded: vec3f) -> vec3f {
    let curved = pow(encoded * (1.0 / 1.055) + 0.055 / 1.055, vec3(2.4));
    return select(curved, encoded * (1.0 / 12.92), encoded <= vec3(0.04045));
}

fn linear_to_srgb(light: vec3f) -> vec3f {
    let curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return select(curved, light * 12.92, light <= vec3(0.0031308));
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4(color.rgb * color.a, color.a);
}

/// Black where alpha is zero.
fn unpremultiply(color: vec4f) -> vec4f {
    return vec4(select(vec3(0.0), color.rgb / color.a, color.a > 0.0), color.a);
}

/// From 0 to the largest half float; NaN becomes 0. It tests the bits, since a GPU may assume that there is no NaN.
fn finite(color: vec4f) -> vec4f {
    return select(min(color, vec4(65504.0)), vec4(0.0), bitcast<vec4u>(color) > vec4(0x7f800000u));
}

/// 0 gives grey of the same luma, and 1 changes nothing.
fn with_saturation(rgb: vec3f, saturation: f32) -> vec3f {
    return mix(vec3(luma(rgb)), rgb, saturation);
}
