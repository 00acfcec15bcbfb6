// @morph Light leaks into the film, and washes out the change.
// @param color color #ff7414 Of the leak's edges
// @param intensity float 1 0 3 How bright it gets
// @param seed float 0 0 100 Picks the pattern
#import lacquer::filter::{content_point, content_rect_size, morph_progress, morph_sample_from, morph_sample_to}
#import lacquer::morph::{across, pinned, swell}
#import lacquer::noise::{cell_of, fractal_noise, random3, value_noise}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let progress = morph_progress();
    let point = content_point(uv);
    let size = content_rect_size();
    let at = point / max(size.x, size.y) + seed * vec2(7.31, 3.17);

    // A ragged band of light crosses the frame, and the picture changes under its brightest part.
    let cloud = fractal_noise(at * vec2(3.0, 1.8) - vec2(1.5 * progress, 0.0));
    let behind = mix(-0.2, 1.2, progress) - across(point, vec2(0.96, 0.28)) + 0.9 * swell(progress) * (cloud - 0.5);
    let streaks = 0.85 + 0.3 * value_noise(vec2(at.x * 40.0, 9.0 * progress));
    let grain = 0.92 + 0.16 * random3(cell_of(vec3(point, 24.0 * progress)));
    let leak = 9.0 * exp(-38.0 * behind * behind) * streaks + 2.5 * cloud * cloud * exp(-7.0 * behind * behind);
    let exposure = max(intensity, 0.0) * color.a * swell(progress) * leak * grain;

    // Each layer of the film saturates in turn, so the light goes from its colour through yellow to white.
    let picture = mix(morph_sample_from(uv), morph_sample_to(uv), smoothstep(-0.1, 0.1, behind));
    let washed = 1.0 - exp(-exposure * (color.rgb + exposure * vec3(0.0, 0.02, 0.012)));
    return pinned(uv, vec4(mix(picture.rgb, vec3(picture.a), washed), picture.a));
}
