// The scene as rays meet it. src/scene/rays/bvh.h and packed_mesh.h describe the words of `geometry`.
#define_import_path lacquer::rays::world
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::surface::point

struct World {
    /// Where the tree of instances starts in `geometry`.
    top: u32,
    instances: u32,
    /// The lights before this one are leaves of a tree. It is 0 or a power of two.
    first_listed_light: u32,
    /// From here on they have hard shadows, and are few enough to get a ray each.
    first_exact_light: u32,
    lights: u32,
    /// Where the lights' tree starts in `weights`. That of the sky comes before it, unless this is 0.
    light_weights: u32,
}

struct Instance {
    /// Rows.
    world_from_object: mat3x4f,
    /// Addresses in `geometry`.
    triangles: u32,
    vertices: u32,
    areas: u32,
    triangle_count: u32,
    /// Which material code, and where its values start.
    program: u32,
    values: u32,
    cutoff: f32,
    flags: u32,
    /// Its place among the lights, or `none`.
    light: u32,
    /// Of the mesh, before it is scaled.
    area: f32,
}

const none = 0xffffffffu;

// An instance's flags.
const casts_no_shadow = 1u;
const displaced = 2u;
const one_sided = 4u;
const unlit = 8u;
const masked = 16u;
const blended = 32u;
const glassy = 64u;

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(1) var<storage> geometry: array<vec4u>;
@group(0) @binding(2) var<storage> instances: array<Instance>;

/// A place on a triangle.
struct Place {
    instance: u32,
    /// Its address.
    triangle: u32,
    /// Of its second and third corners.
    weights: vec2f,
}

/// A triangle, about one place on it.
struct Facet {
    position: vec3f,
    /// Of unit length, out of the front.
    normal: vec3f,
    /// How far off a ray must start, for rounding not to put it behind.
    margin: f32,
    /// The area of its whole instance, if all of that were stretched as it is.
    instance_area: f32,
}

fn corner(triangle: u32, index: u32) -> vec3f {
    return bitcast<vec3f>(geometry[triangle + index].xyz);
}

fn linear_part(instance: u32) -> mat3x3f {
    let rows = instances[instance].world_from_object;
    return transpose(mat3x3(rows[0].xyz, rows[1].xyz, rows[2].xyz));
}

fn origin_of(instance: u32) -> vec3f {
    let rows = instances[instance].world_from_object;
    return vec3(rows[0].w, rows[1].w, rows[2].w);
}

/// Takes normals where `m` takes positions, and scales them as it does areas.
fn normal_matrix(m: mat3x3f) -> mat3x3f {
    return mat3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * sign(determinant(m));
}

/// Also for a vector whose square is too small or too large for a float.
fn unit(vector: vec3f) -> vec3f {
    return normalize(vector / max(dot(abs(vector), vec3(1.0)), 1e-37));
}

fn facet_at(place: Place) -> Facet {
    let a = corner(place.triangle, 0u);
    let ab = corner(place.triangle, 1u) - a;
    let ac = corner(place.triangle, 2u) - a;
    let m = linear_part(place.instance);
    let origin = origin_of(place.instance);
    let stretched = normal_matrix(m) * unit(cross(ab, ac));
    let normal = unit(stretched);

    // Rounding grows with the numbers that go into each axis, and matters only along the normal.
    let magnitude = mat3x3(abs(m[0]), abs(m[1]), abs(m[2])) * (abs(a) + abs(ab) + abs(ac)) + abs(origin);
    let margin = dot(magnitude, abs(normal) + 0.05) * 0x1p-20;
    let position = m * (a + ab * place.weights.x + ac * place.weights.y) + origin;
    return Facet(position, normal, margin, instances[place.instance].area * dot(stretched, normal));
}

/// From a point of the unfolded octahedron (Meyer et al. 2010).
fn unpack_direction(word: u32) -> vec3f {
    let flat = unpack2x16snorm(word);
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    return normalize(vec3(flat + select(vec2(1.0), vec2(-1.0), flat >= vec2(0.0)) * max(-z, 0.0), z));
}

/// The columns are the normal, the tangent, both UVs and the colour.
fn vertex_of(place: Place, corner: u32) -> mat4x4f {
    let vertex = instances[place.instance].vertices + 2u * geometry[place.triangle + corner].w;
    let packed = geometry[vertex];
    return mat4x4(
        vec4(unpack_direction(packed.x), 0.0),
        vec4(unpack_direction(packed.y), select(1.0, -1.0, (packed.y & 1u) != 0u)),
        bitcast<vec4f>(geometry[vertex + 1u]),
        vec4(unpack2x16float(packed.z), unpack2x16float(packed.w)),
    );
}

/// Makes the place the `point` that materials see.
fn set_point(place: Place, position: vec3f) {
    let first = vertex_of(place, 0u);
    let mixed = first + (vertex_of(place, 1u) - first) * place.weights.x + (vertex_of(place, 2u) - first) * place.weights.y;
    let m = linear_part(place.instance);
    let clip = view.clip_from_world * vec4(position, 1.0);
    point.pixel = vec4((clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * view.viewport.zw, vec2(clip.z, 1.0) / clip.w);
    point.position = position;
    point.normal = unit(normal_matrix(m) * mixed[0].xyz);
    point.tangent = vec4(unit(m * mixed[1].xyz), mixed[1].w * sign(determinant(m)));
    point.uv = mixed[2].xy;
    point.uv_b = mixed[2].zw;
    point.color = mixed[3];
    point.origin = origin_of(place.instance);
    point.instance = place.instance;
}
