// @morph Holes with glowing rims eat through the old image, as through paper.
// @param scale length 110 10 500 The size of the holes
// @param color color #ff6a14 Of the embers
// @param seed float 0 0 100 Picks the pattern
#import lacquer::composite::atop
#import lacquer::filter::{content_point, morph_progress, morph_sample_from, morph_sample_to}
#import lacquer::morph::pinned
#import lacquer::noise::{fractal_noise, value_noise}
#import lacquer::shapes::ease

/// How far ahead of the fire the paper starts to brown, and how far behind it the glow reaches, in units of fuel.
const scorch = 0.2;
const afterglow = 0.05;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let at = content_point(uv) / max(scale, 1.0) + seed * vec2(7.31, 3.17);
    let grain = value_noise(at * 27.0);
    let fuel = 0.5 + 0.5 * tanh(5.0 * (fractal_noise(at) - 0.5) + 0.12 * (grain - 0.5));
    let left = fuel - mix(-scorch, 1.0 + afterglow, pow(morph_progress() + 1e-6, 0.8));

    let old = morph_sample_from(uv);
    let browned = vec4(old.rgb * pow(vec3(ease(0.02, scorch, left)) * 0.99 + 0.01, vec3(1.0, 1.6, 2.4)), old.a);
    let heat = (1.0 - ease(0.0, 0.022 + 0.03 * grain, left)) * color.a;
    let ember = saturate(color.rgb * (1.0 + 3.5 * heat * heat * heat) + 0.1 * pow(heat, 6.0));
    let paper = atop(vec4(ember, 1.0) * heat, browned);

    let glow = 0.45 * color.a * old.a * pow(1.0 - saturate(-left / afterglow), 3.0);
    let behind = atop(vec4(color.rgb, 1.0) * glow, morph_sample_to(uv));
    return pinned(uv, mix(behind, paper, ease(-0.006, 0.004, left)));
}
