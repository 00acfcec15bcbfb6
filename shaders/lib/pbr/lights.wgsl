// Directional, point and spot lights, as scene::pack_lights gives them.
#define_import_path lacquer::pbr::lights

const directional_light = 0u;
const point_light = 1u;
const spot_light = 2u;

struct Light {
    position: vec3f,
    /// Where a point or a spot has faded to nothing.
    range: f32,
    /// The unit vector along which the light goes.
    direction: vec3f,
    /// Of the source: in world units, or the tangent of its angle if it is directional.
    radius: f32,
    /// Irradiance, square on to it; for a point or a spot, from one unit away.
    intensity: vec3f,
    kind: u32,
    /// The scale and the offset that take the cosine from a spot's axis to 0 at its edge, and to 1 at its core.
    cone: vec2f,
    /// Its tiles of the shadow atlas, if it has any.
    first_tile: u32,
    tile_count: u32,
}

/// How a light arrives at a point, if nothing is in the way.
struct Incidence {
    to_light: vec3f,
    distance: f32,
    /// Square on to the light.
    irradiance: vec3f,
    /// How large the source looks: the tangent of its angular radius.
    spread: f32,
}

/// By the inverse square, in the window and the cone of glTF's KHR_lights_punctual.
fn incidence(light: Light, position: vec3f) -> Incidence {
    if light.kind == directional_light {
        return Incidence(-light.direction, 1e30, light.intensity, light.radius);
    }
    let offset = light.position - position;
    let square = max(dot(offset, offset), 1e-30);
    let distance = sqrt(square);
    let to_light = offset / distance;
    let reached = square / max(light.range * light.range, 1e-30);
    let window = saturate(1.0 - reached * reached);
    let cone = saturate(dot(light.direction, -to_light) * light.cone.x + light.cone.y);
    let falloff = window * cone * cone / max(square, light.radius * light.radius);
    return Incidence(to_light, distance, light.intensity * falloff, min(light.radius / distance, 1.0));
}
