// How a surface scatters light: a clear coat, over a GGX layer, over a body that diffuses or transmits.
//
// Each layer gets only the light that those above it let through, and GGX is scaled up by what a single bounce loses
// (Turquin 2019). So the albedos of a white surface add up to 1, at any roughness and from any side.
#define_import_path lacquer::pbr::brdf
#import lacquer::pbr::ggx::{alpha_of, distribution, frame_about, grazing_share, least_roughness, pi, visibility}
#import lacquer::surface::Surface
#import lacquer::surroundings::smooth_sampler

/// What one bounce off GGX reflects, as the weights of F0 and of F90 (Karis 2013). See `table_uv`.
@group(1) @binding(9) var brdf_table: texture_2d<f32>;

/// One GGX layer, as seen from one direction.
struct Gloss {
    /// Its columns are the direction of the anisotropy, the one across it, and the normal.
    frame: mat3x3f,
    alpha: vec2f,
    /// Perceptual.
    roughness: f32,
    /// Reflectance square on and at a grazing angle, with all scaling in it.
    f0: vec3f,
    f90: vec3f,
    /// The share of light from all around that it sends to the eye.
    albedo: vec3f,
}

struct Lobes {
    to_eye: vec3f,
    specular: Gloss,
    coat: Gloss,
    /// Albedos: diffused on the eye's side, diffused from the other side, and refracted through.
    diffuse: vec3f,
    translucent: vec3f,
    transmitted: vec3f,
}

/// Both ends of both axes are at the centres of texels.
fn table_uv(cosine: f32, roughness: f32) -> vec2f {
    let size = vec2f(textureDimensions(brdf_table));
    return (vec2(sqrt(saturate(cosine)), roughness) * (size - 1.0) + 0.5) / size;
}

fn single_bounce(cosine: f32, roughness: f32) -> vec2f {
    return textureSampleLevel(brdf_table, smooth_sampler, table_uv(cosine, roughness), 0.0).xy;
}

/// The table has no anisotropy. This averages two of its widths, each at the angle from which as many facets are hidden.
/// Under a lamp the albedo then comes out between 10% too low and 2.5% too high; the environment's light is exact.
fn brushed_single_bounce(to_eye: vec3f, alpha: vec2f) -> vec2f {
    let square = alpha * alpha;
    let widths = sqrt(mix(square, square.yx, 0.146));
    let slopes = length(to_eye.xy * alpha) / widths;
    let cosines = to_eye.z * inverseSqrt(to_eye.z * to_eye.z + slopes * slopes);
    return 0.5 * (single_bounce(cosines.x, sqrt(widths.x)) + single_bounce(cosines.y, sqrt(widths.y)));
}

/// The factor that gives back the further bounces.
fn all_bounces(f0: vec3f, single: vec2f) -> vec3f {
    return 1.0 + f0 * (1.0 / (single.x + single.y) - 1.0);
}

/// A normal map can turn a point away from an eye that plainly sees it. This turns it back just enough.
fn facing(normal: vec3f, to_eye: vec3f) -> vec3f {
    return normalize(normal + to_eye * max(0.002 - dot(normal, to_eye), 0.0));
}

fn brushed_frame(normal: vec3f, tangent: vec4f, rotation: f32) -> mat3x3f {
    let flat = tangent.xyz - normal * dot(normal, tangent.xyz);
    if dot(flat, flat) < 1e-12 {
        return frame_about(normal);
    }
    let along = normalize(flat * cos(rotation) + tangent.w * cross(normal, flat) * sin(rotation));
    return mat3x3(along, cross(normal, along), normal);
}

/// `normal` is the surface's and `coat_normal` the mesh's. Both are of unit length, and on the eye's side.
fn lobes_of(surface: Surface, normal: vec3f, coat_normal: vec3f, tangent: vec4f, to_eye: vec3f) -> Lobes {
    var lobes: Lobes;
    lobes.to_eye = to_eye;
    let color = saturate(surface.base_color);
    let metallic = saturate(surface.metallic);

    var uncoated = 1.0;
    if surface.clearcoat > 0.0 {
        let n = facing(coat_normal, to_eye);
        let roughness = clamp(surface.clearcoat_roughness, least_roughness, 1.0);
        let f90 = vec3(saturate(surface.clearcoat));
        let single = single_bounce(dot(n, to_eye), roughness);
        let albedo = f90 * (0.04 * single.x + single.y);
        lobes.coat = Gloss(frame_about(n), vec2(alpha_of(roughness)), roughness, 0.04 * f90, f90, albedo);
        uncoated = 1.0 - albedo.x;
    }

    let n = facing(normal, to_eye);
    var frame = frame_about(n);
    var alpha = vec2(alpha_of(surface.roughness));
    var single = single_bounce(dot(n, to_eye), sqrt(alpha.y));
    if surface.anisotropy_strength > 0.0 {
        frame = brushed_frame(n, tangent, surface.anisotropy_rotation);
        alpha.x = mix(alpha.x, 1.0, min(surface.anisotropy_strength * surface.anisotropy_strength, 1.0));
        single = brushed_single_bounce(to_eye * frame, alpha);
    }

    // Nothing real reflects under 2%, so less is taken to mean that the grazing shine fades too.
    let plain = saturate(0.16 * surface.reflectance * surface.reflectance);
    let plain_scale = all_bounces(plain, single);
    let plain_f0 = plain * plain_scale;
    let plain_f90 = saturate(50.0 * plain) * plain_scale;
    let metal_scale = all_bounces(color, single);
    let f0 = uncoated * mix(plain_f0, color * metal_scale, metallic);
    let f90 = uncoated * mix(plain_f90, metal_scale, metallic);
    lobes.specular = Gloss(frame, alpha, sqrt(alpha.y), f0, f90, f0 * single.x + f90 * single.y);

    let body = uncoated * (1.0 - metallic) * color * saturate(1.0 - plain_f0 * single.x - plain_f90 * single.y);
    lobes.transmitted = body * saturate(surface.specular_transmission);
    lobes.translucent = (body - lobes.transmitted) * saturate(surface.diffuse_transmission);
    lobes.diffuse = body - lobes.transmitted - lobes.translucent;
    return lobes;
}

/// The layer's BRDF times the cosine. A source of some angular `radius`, in radians, spreads the highlight.
fn gloss_light(gloss: Gloss, to_eye: vec3f, to_light: vec3f, radius: f32) -> vec3f {
    let light = to_light * gloss.frame;
    if light.z <= 0.0 {
        return vec3(0.0);
    }
    let eye = to_eye * gloss.frame;
    let halfway = normalize(eye + light);
    let alpha = min(sqrt(gloss.alpha * gloss.alpha + 0.25 * radius * radius), vec2(1.0));
    let fresnel = mix(gloss.f0, gloss.f90, grazing_share(dot(eye, halfway)));
    return fresnel * (distribution(halfway, alpha) * visibility(eye, light, alpha) * light.z);
}

/// The same for both glossy layers,
fn specular_light(lobes: Lobes, to_light: vec3f, radius: f32) -> vec3f {
    var light = gloss_light(lobes.specular, lobes.to_eye, to_light, radius);
    if lobes.coat.f90.x > 0.0 {
        light += gloss_light(lobes.coat, lobes.to_eye, to_light, radius);
    }
    return light;
}

/// and for the body, from either side.
fn diffuse_light(lobes: Lobes, to_light: vec3f) -> vec3f {
    let cosine = dot(lobes.specular.frame[2], to_light);
    return select(lobes.translucent, lobes.diffuse, cosine > 0.0) * (abs(cosine) / pi);
}

/// The radiance that goes to the eye, for each unit of irradiance square on to a light. Refraction is not in it.
fn direct_light(lobes: Lobes, to_light: vec3f, radius: f32) -> vec3f {
    return diffuse_light(lobes, to_light) + specular_light(lobes, to_light, radius);
}

/// The middle of what a layer reflects. Roughness draws it towards the normal (Lagarde and de Rousiers 2014), and
/// anisotropy bends the normal towards the eye, as on a bundle of fibres (McAuley 2015).
fn mirror_direction(gloss: Gloss, to_eye: vec3f) -> vec3f {
    let fibre = gloss.frame[1];
    let across_fibre = to_eye - fibre * dot(to_eye, fibre);
    let normal = normalize(mix(gloss.frame[2], across_fibre, sqrt(max(gloss.alpha.x - gloss.alpha.y, 0.0)) * 0.8));
    let smoothness = 1.0 - gloss.alpha.y;
    return normalize(mix(normal, reflect(-to_eye, normal), smoothness * (sqrt(smoothness) + gloss.alpha.y)));
}

/// What is left of light that has gone so far inside (Beer and Lambert).
fn attenuation(surface: Surface, distance: f32) -> vec3f {
    let lengths = min(distance / max(surface.attenuation_distance, 1e-9), 1e9);
    return exp2(log2(clamp(surface.attenuation_color, vec3(1e-9), vec3(1.0))) * lengths);
}
