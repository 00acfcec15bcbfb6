// Putting premultiplied colours together.
#define_import_path lacquer::composite

/// Porter and Duff's "atop" (1984): `top` painted on `base`, which keeps its alpha.
fn atop(top: vec4f, base: vec4f) -> vec4f {
    return vec4(top.rgb * base.a + base.rgb * (1.0 - top.a), base.a);
}

/// Adds a glow, with enough alpha to carry it where `base` is transparent.
fn add_light(base: vec4f, light: vec3f) -> vec4f {
    let brightest = saturate(max(light.r, max(light.g, light.b)));
    return vec4(base.rgb + light, mix(base.a, 1.0, brightest));
}

/// `here`, with red and blue from other places. Where those are transparent it keeps its own, so no fringe appears.
fn split_channels(red: vec4f, here: vec4f, blue: vec4f) -> vec4f {
    return vec4(atop(red, here).r, here.g, atop(blue, here).b, here.a);
}

/// Their "over".
fn over(top: vec4f, base: vec4f) -> vec4f {
    return top + base * (1.0 - top.a);
}

/// Darker below 1 and lighter above, but never lighter than white.
fn shaded(color: vec4f, light: f32) -> vec4f {
    return vec4(min(color.rgb * light, max(color.rgb, vec3(color.a))), color.a);
}
