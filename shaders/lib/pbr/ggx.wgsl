// The GGX microfacet distribution (Walter et al. 2007). Vectors are of unit length, in a frame whose z is the normal.
// `alpha` is the width along that frame's x and y.
#define_import_path lacquer::pbr::ggx

const pi = 3.14159265;

/// Below this perceptual roughness, a highlight is too small for 32-bit floats to find.
const least_roughness = 0.03;

fn alpha_of(roughness: f32) -> f32 {
    let limited = clamp(roughness, least_roughness, 1.0);
    return limited * limited;
}

/// A right-handed frame about a unit vector (Duff et al. 2017).
fn frame_about(z: vec3f) -> mat3x3f {
    let side = select(-1.0, 1.0, z.z >= 0.0);
    let a = -1.0 / (side + z.z);
    let b = z.x * z.y * a;
    return mat3x3(vec3(1.0 + side * z.x * z.x * a, side * b, -side * z.x), vec3(b, side + z.y * z.y * a, -z.y), z);
}

fn distribution(halfway: vec3f, alpha: vec2f) -> f32 {
    let stretched = vec3(halfway.xy / alpha, halfway.z);
    let square = dot(stretched, stretched);
    return 1.0 / (pi * alpha.x * alpha.y * square * square);
}

fn projected_area(direction: vec3f, alpha: vec2f) -> f32 {
    return length(vec3(direction.xy * alpha, direction.z));
}

/// Height-correlated masking and shadowing, over 4 cos cos (Heitz 2014).
fn visibility(to_eye: vec3f, to_light: vec3f, alpha: vec2f) -> f32 {
    return 0.5 / max(to_light.z * projected_area(to_eye, alpha) + to_eye.z * projected_area(to_light, alpha), 1e-9);
}

/// How far Fresnel reflectance has gone from its value square on to that at a grazing angle (Schlick 1994).
fn grazing_share(cosine: f32) -> f32 {
    let rest = saturate(1.0 - cosine);
    return rest * rest * rest * rest * rest;
}

/// A facet that the eye sees, from two numbers in 0 to 1 (Dupuy and Benyoub 2023).
fn sample_facet(to_eye: vec3f, alpha: vec2f, random: vec2f) -> vec3f {
    let eye = normalize(vec3(to_eye.xy * alpha, to_eye.z));
    let height = (1.0 - random.y) * (1.0 + eye.z) - eye.z;
    let around = 2.0 * pi * random.x;
    let on_cap = vec3(sqrt(saturate(1.0 - height * height)) * vec2(cos(around), sin(around)), height) + eye;
    return normalize(vec3(on_cap.xy * alpha, max(on_cap.z, 1e-7)));
}

/// The density, over solid angle, of the direction that such a facet mirrors the eye to.
fn reflection_density(to_eye: vec3f, halfway: vec3f, alpha: vec2f) -> f32 {
    return distribution(halfway, alpha) / (2.0 * (to_eye.z + projected_area(to_eye, alpha)));
}

/// A direction whose density is its z over pi.
fn sample_cosine(random: vec2f) -> vec3f {
    let around = 2.0 * pi * random.x;
    return vec3(sqrt(random.y) * vec2(cos(around), sin(around)), sqrt(1.0 - random.y));
}

/// Point `index` of an even set of `count` in the unit square (Hammersley).
fn even_point(index: u32, count: u32) -> vec2f {
    return vec2(f32(reverseBits(index)) * 0x1p-32, (f32(index) + 0.5) / f32(count));
}
