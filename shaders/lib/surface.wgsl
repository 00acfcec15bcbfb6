// What a material is given, and what it gives back.
#define_import_path lacquer::surface

/// A point of a mesh. Positions and directions are in world space.
struct SurfacePoint {
    /// As `@builtin(position)`.
    pixel: vec4f,
    position: vec3f,
    /// As interpolated: not of unit length, and not turned round on a back face.
    normal: vec3f,
    /// The bitangent is `w * cross(normal, xyz)`, and points up the picture, as in glTF.
    tangent: vec4f,
    uv: vec2f,
    uv_b: vec2f,
    color: vec4f,
    /// Where the object's origin is.
    origin: vec3f,
    instance: u32,
}

/// The point being shaded. A renderer sets it before it calls a material.
var<private> point: SurfacePoint;

/// Colours are linear. An unlit material shows `base_color`.
struct Surface {
    base_color: vec3f,
    alpha: f32,
    metallic: f32,
    /// Perceptual: its square is GGX's alpha.
    roughness: f32,
    /// In world space, of any length, as seen from the front.
    normal: vec3f,
    emissive: vec3f,
    /// Scales indirect diffuse light.
    ao: f32,
    /// A dielectric reflects 0.16 times its square, when seen square on.
    reflectance: vec3f,
    specular_transmission: f32,
    diffuse_transmission: f32,
    thickness: f32,
    ior: f32,
    /// White light has the attenuation colour once it has gone this far.
    attenuation_distance: f32,
    attenuation_color: vec3f,
    clearcoat: f32,
    clearcoat_roughness: f32,
    anisotropy_strength: f32,
    /// In radians, from the tangent.
    anisotropy_rotation: f32,
}

/// What holds for each pin that a material leaves alone.
fn plain_surface() -> Surface {
    var surface: Surface;
    surface.base_color = point.color.rgb;
    surface.alpha = point.color.a;
    surface.roughness = 0.5;
    surface.normal = point.normal;
    surface.ao = 1.0;
    surface.reflectance = vec3(0.5);
    surface.ior = 1.5;
    surface.attenuation_distance = 1e37;
    surface.attenuation_color = vec3(1.0);
    surface.clearcoat_roughness = 0.5;
    return surface;
}

/// Takes a normal from the point's tangent space to the world.
fn from_tangent_space(normal: vec3f) -> vec3f {
    let n = normalize(point.normal);
    let across = point.tangent.xyz - n * dot(n, point.tangent.xyz);
    let t = across * inverseSqrt(max(dot(across, across), 1e-20));
    return normalize(normal.x * t + normal.y * point.tangent.w * cross(n, t) + normal.z * n);
}
