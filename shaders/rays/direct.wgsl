// The light that comes straight from the sources to each visible point.
//
// A few lamps with hard shadows get a ray each, and their light is exact, so it goes round the denoiser. One more ray
// stands for all the other lights.
#import lacquer::color::brightest
#import lacquer::pbr::brdf::gloss_light
#import lacquer::pbr::ggx::pi
#import lacquer::rays::lights::{Receiver, choose_light, lamp_arrival, light_bit, shadow_ray, share_for}
#import lacquer::rays::random::start_random_in_tile
#import lacquer::rays::scatter::gloss_density
#import lacquer::rays::screen::{dull_roughness, frame, guide_in, guides, on_screen, pack_light, previous_place, seen_at}
#import lacquer::rays::traverse::transmittance
#import lacquer::rays::world::{none, world}

/// Diffuse light, then specular. The alphas of the sampled light are the halves of the bits of the hidden lights.
@group(2) @binding(4) var new_exact: texture_storage_2d<rgba32uint, write>;
@group(2) @binding(5) var new_sampled: texture_storage_2d<rgba32uint, write>;
@group(2) @binding(6) var previous_sampled: texture_2d<u32>;

const tree_draws = 4u;

fn hidden_before(pixel: vec2i) -> u32 {
    let before = vec2i(round(previous_place(pixel)));
    if frame.memory == 0.0 || !on_screen(before) {
        return 0u;
    }
    let words = textureLoad(previous_sampled, before, 0);
    return (words.y >> 16u) | (words.w & 0xffff0000u);
}

struct Lit {
    diffuse: vec3f,
    specular: vec3f,
}

fn pack_lit(lit: Lit, bits: u32) -> vec4u {
    let words = vec4(pack_light(vec4(lit.diffuse, 0.0)), pack_light(vec4(lit.specular, 0.0)));
    return words | vec4(0u, bits << 16u, 0u, bits & 0xffff0000u);
}

@compute @workgroup_size(8, 8)
fn direct(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    let guide = guide_in(guides, pixel);
    if guide.depth == 0.0 {
        return;
    }
    start_random_in_tile(id.xy, frame.index, 0u);
    let seen = seen_at(pixel, guide.depth);
    let is_dull = guide.roughness >= dull_roughness;
    let mirror = reflect(-seen.to_eye, seen.normal);
    let width = 2.0 * seen.gloss.alpha.x * seen.gloss.alpha.x;
    let hidden = hidden_before(pixel);
    var arrival = choose_light(Receiver(seen.position, seen.normal, false, mirror, width, 0.1, hidden), world.first_exact_light, tree_draws);

    // The first round is for the chosen light, and one loop spares a second copy of the traversal.
    var exact: Lit;
    for (var next = world.first_exact_light; next <= world.lights; next++) {
        let cosine = max(dot(seen.normal, arrival.direction), 0.0);
        var lit = Lit(arrival.irradiance * cosine / pi, arrival.irradiance * gloss_light(seen.gloss, seen.to_eye, arrival.direction, arrival.spread));
        if arrival.density > 0.0 {
            lit.diffuse *= share_for(arrival.density, cosine / pi);
            lit.specular *= share_for(arrival.density, select(gloss_density(seen.gloss, seen.to_eye, arrival.direction), cosine / pi, is_dull));
        }
        var passed = vec3(1.0);
        if brightest(arrival.irradiance) * cosine > 0.0 {
            passed = transmittance(shadow_ray(arrival, seen.position, seen.origin, seen.ignores));
        }
        lit = Lit(lit.diffuse * passed, lit.specular * passed);

        if next == world.first_exact_light {
            let bit = select(light_bit(arrival.light), 0u, arrival.light == none);
            textureStore(new_sampled, pixel, pack_lit(lit, select(hidden | bit, hidden & ~bit, brightest(passed) > 0.0)));
        } else {
            exact = Lit(exact.diffuse + lit.diffuse, exact.specular + lit.specular);
        }
        if next < world.lights {
            arrival = lamp_arrival(next, seen.position);
        }
    }
    textureStore(new_exact, pixel, pack_lit(exact, 0u));
}
