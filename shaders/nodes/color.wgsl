#import lacquer::color::{brightest, linear_to_srgb, luma, srgb_to_linear, with_saturation}
#import lacquer::safe::raise
#import lacquer::shading::{unit_normal, view_direction}
#import lacquer::shapes::tau

// @node color/constant A colour.
// @in color 1 1 1 1 type=color setting=true
// @out color type=color parts=rgb|r|g|b|a
fn constant_color(color: vec4f) -> vec4f { return color; }

// @node color/float A number.
// @in value setting=true
// @out value
fn constant_float(value: f32) -> f32 { return value; }

// @node color/vec2 A vector of two numbers.
// @in value setting=true
// @out value
fn constant_vec2(value: vec2f) -> vec2f { return value; }

// @node color/vec3 A vector of three numbers.
// @in value setting=true
// @out value
fn constant_vec3(value: vec3f) -> vec3f { return value; }

// @node color/lerp Goes from a to b as t goes from 0 to 1, and on beyond them.
// @in a 0 0 0 1 type=color
// @in b 1 1 1 1 type=color
// @in t 0.5 0 1
// @out color type=color
fn color_lerp(a: vec4f, b: vec4f, t: f32) -> vec4f { return a + (b - a) * t; }

// @node color/cosine_palette A ramp of colours in which each channel is a wave, after Inigo Quilez.
// @in t 0 0 1
// @in a 0.5 0.5 0.5 The middle of each wave
// @in b 0.5 0.5 0.5 Its height
// @in c 1 1 1 Its frequency
// @in d 0 0.33 0.67 Its phase, in turns
// @out color
fn cosine_palette(t: f32, a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> vec3f { return a + b * cos(tau * (c * t + d)); }

// @node color/fresnel Rises from 0 where the surface faces the camera to 1 at its rim.
// @in power 5 0 16
fn fresnel(power: f32) -> f32 { return raise(1.0 - saturate(dot(view_direction(), unit_normal())), power); }

// @node color/srgb_to_linear Decodes sRGB to linear light.
// @in color 1 1 1 1 type=color
// @out result type=color
fn decode_srgb(color: vec4f) -> vec4f { return vec4(srgb_to_linear(color.rgb), color.a); }

// @node color/linear_to_srgb Encodes linear light as sRGB.
// @in color 1 1 1 1 type=color
// @out result type=color
fn encode_srgb(color: vec4f) -> vec4f { return vec4(linear_to_srgb(color.rgb), color.a); }

// @node color/rgb_to_hsv The hue, saturation and value of a colour.
// @in rgb 1 0 0
// @out hsv
// @out h from=x In turns from red
// @out s from=y
// @out v from=z
fn rgb_to_hsv(rgb: vec3f) -> vec3f {
    let value = brightest(rgb);
    let chroma = value + brightest(-rgb);
    let sixths = (rgb.gbr - rgb.brg) / max(chroma, 1e-20) + vec3(0.0, 2.0, 4.0);
    let hue = select(select(sixths.b, sixths.g, rgb.g == value), sixths.r, rgb.r == value);
    return vec3(fract(hue / 6.0), chroma / (value + 1e-10), value);
}

// @node color/hsv_to_rgb The colour of a hue in turns, a saturation and a value.
// @in hsv 0 1 1
// @out rgb
fn hsv_to_rgb(hsv: vec3f) -> vec3f {
    let pure = saturate(abs(6.0 * fract(hsv.x + vec3(0.0, 2.0, 1.0) / 3.0) - 3.0) - 1.0);
    return hsv.z * (1.0 - hsv.y + hsv.y * pure);
}

// @node color/hue_shift Turns a colour round the wheel of hues.
// @in rgb 1 0 0
// @in shift 0 0 1 In turns
// @out rgb
fn hue_shift(rgb: vec3f, shift: f32) -> vec3f { return hsv_to_rgb(rgb_to_hsv(rgb) + vec3(shift, 0.0, 0.0)); }

// @node color/luminance How bright a colour looks.
// @in rgb 1 1 1
// @out value
fn luminance(rgb: vec3f) -> f32 { return luma(rgb); }

// @node color/gamma Raises each channel to a power.
// @in color 1 1 1 1 type=color
// @in gamma 2.2 0 5
// @out result type=color
fn color_gamma(color: vec4f, gamma: f32) -> vec4f {
    return vec4(raise(color.r, gamma), raise(color.g, gamma), raise(color.b, gamma), color.a);
}

// @node color/brightness_contrast Stretches a colour about middle grey, and then lifts it.
// @in color 0.5 0.5 0.5 1 type=color
// @in brightness 0 -1 1
// @in contrast 1 0 4
// @out result type=color
fn brightness_contrast(color: vec4f, brightness: f32, contrast: f32) -> vec4f {
    return vec4((color.rgb - 0.5) * contrast + 0.5 + brightness, color.a);
}

// @node color/saturation Moves a colour toward grey, or away from it.
// @in color 1 1 1 1 type=color
// @in saturation 1 0 4
// @out result type=color
fn color_saturation(color: vec4f, saturation: f32) -> vec4f {
    return vec4(with_saturation(color.rgb, saturation), color.a);
}

fn blended(base: vec3f, blend: vec3f, mode: f32) -> vec3f {
    let multiplied = base * blend;
    let screened = base + blend - multiplied;
    if mode == 1.0 { return multiplied; }
    if mode == 2.0 { return screened; }
    if mode == 3.0 { return select(2.0 * screened - 1.0, 2.0 * multiplied, base < vec3(0.5)); }
    if mode == 4.0 { return base + blend; }
    if mode == 5.0 { return base - blend; }
    if mode == 6.0 { return (1.0 - 2.0 * blend) * base * base + 2.0 * multiplied; }
    if mode == 7.0 { return select(2.0 * screened - 1.0, 2.0 * multiplied, blend < vec3(0.5)); }
    if mode == 8.0 { return abs(base - blend); }
    if mode == 9.0 { return base / max(blend, vec3(1e-6)); }
    return blend;
}

// @node color/blend Lays one colour on another, as a paint program does. The base keeps its alpha.
// @in base 0.5 0.5 0.5 1 type=color
// @in blend 1 1 1 1 type=color
// @in opacity 1 0 1
// @in mode 0 options=normal|multiply|screen|overlay|add|subtract|soft_light|hard_light|difference|divide
// @out result type=color
fn color_blend(base: vec4f, blend: vec4f, opacity: f32, mode: f32) -> vec4f {
    return color_lerp(base, vec4(blended(base.rgb, blend.rgb, round(mode)), base.a), opacity);
}
