// Draws the direction in which a path goes on from a surface.
#define_import_path lacquer::rays::scatter
#import lacquer::color::luma
#import lacquer::pbr::brdf::{Gloss, Lobes}
#import lacquer::pbr::ggx::{pi, reflection_density, sample_cosine, sample_facet}

/// How often each lobe is drawn. They sum to 1, or are all 0.
struct Chances {
    diffuse: f32,
    translucent: f32,
    specular: f32,
    coat: f32,
    transmitted: f32,
}

fn chances_of(lobes: Lobes) -> Chances {
    let most = vec4(luma(lobes.diffuse), luma(lobes.translucent), luma(lobes.specular.albedo), lobes.coat.albedo.x);
    let scale = 1.0 / max(dot(most, vec4(1.0)) + luma(lobes.transmitted), 1e-9);
    return Chances(most.x * scale, most.y * scale, most.z * scale, most.w * scale, luma(lobes.transmitted) * scale);
}

/// In world space.
fn visible_facet(gloss: Gloss, to_eye: vec3f, random: vec2f) -> vec3f {
    return gloss.frame * sample_facet(to_eye * gloss.frame, gloss.alpha, random);
}

fn gloss_density(gloss: Gloss, to_eye: vec3f, direction: vec3f) -> f32 {
    let halfway = normalize(to_eye + direction) * gloss.frame;
    return select(0.0, reflection_density(to_eye * gloss.frame, halfway, gloss.alpha), halfway.z > 0.0);
}

/// Of all that `scatter` draws.
fn scatter_density(lobes: Lobes, chances: Chances, direction: vec3f) -> f32 {
    let cosine = dot(lobes.specular.frame[2], direction);
    var density = select(chances.translucent, chances.diffuse, cosine > 0.0) * abs(cosine) / pi;
    density += chances.specular * gloss_density(lobes.specular, lobes.to_eye, direction);
    if chances.coat > 0.0 {
        density += chances.coat * gloss_density(lobes.coat, lobes.to_eye, direction);
    }
    return density;
}

/// For any lobe but the transmitted one: `lobe` is below 1 less that one's chance.
fn scatter(lobes: Lobes, chances: Chances, lobe: f32, random: vec2f) -> vec3f {
    if lobe < chances.diffuse + chances.translucent {
        return lobes.specular.frame * sample_cosine(random) * select(-1.0, 1.0, lobe < chances.diffuse);
    }
    var gloss = lobes.specular;
    if lobe < chances.diffuse + chances.translucent + chances.coat {
        gloss = lobes.coat;
    }
    return reflect(-lobes.to_eye, visible_facet(gloss, lobes.to_eye, random));
}

/// `bending` is the index of refraction on the eye's side over that on the other. It is 0 for a thin sheet, which
/// light leaves as it came, only as blurred as its reflection.
fn transmit(lobes: Lobes, bending: f32, random: vec2f) -> vec3f {
    let normal = lobes.specular.frame[2];
    let facet = visible_facet(lobes.specular, lobes.to_eye, random);
    let mirrored = reflect(-lobes.to_eye, facet);
    if bending == 0.0 {
        return mirrored - normal * (dot(mirrored, normal) + abs(dot(mirrored, normal)));
    }
    let refracted = refract(-lobes.to_eye, facet, bending);
    return select(refracted, mirrored, all(refracted == vec3(0.0)));
}
