// What gives light: lamps, emissive instances, and the bright parts of the sky.
#define_import_path lacquer::rays::sources
#import lacquer::pbr::ggx::pi
#import lacquer::pbr::lights::Light
#import lacquer::rays::world::{Place, geometry, instances}

struct Source {
    lamp: Light,
    kind: u32,
    /// Of a lamp.
    has_shadows: u32,
    /// Of an emitter. The area is in the world, and rough.
    instance: u32,
    area: f32,
    /// Not of this light: spheres round the lights of the two children of the tree's node that has its index.
    children: array<vec4f, 2>,
}

const lamp = 0u;
const emitter = 1u;
const sky = 2u;

@group(0) @binding(6) var<storage> sources: array<Source>;

/// Evenly by area. An instance's `areas` hold, for each triangle, the share of the mesh's up to and with that one.
fn place_on(instance: u32, random: vec2f) -> Place {
    let areas = instances[instance].areas;
    var first = 0u;
    var last = instances[instance].triangle_count - 1u;
    var range = vec2(0.0, 1.0);
    while first < last {
        let middle = (first + last) / 2u;
        let share = bitcast<f32>(geometry[areas + middle / 4u][middle % 4u]);
        if random.x < share {
            last = middle;
            range.y = share;
        } else {
            first = middle + 1u;
            range.x = share;
        }
    }
    let across = sqrt(saturate((random.x - range.x) / (range.y - range.x)));
    return Place(instance, instances[instance].triangles + 3u * first, across * vec2(1.0 - random.y, random.y));
}

/// The sky is cut into cells of equal solid angle: around y, and along it.
const sky_cells = vec2(512u, 256u);
const sky_cell_count = sky_cells.x * sky_cells.y;

fn sky_direction(cell: u32, within: vec2f) -> vec3f {
    let at = (vec2f(vec2(cell % sky_cells.x, cell / sky_cells.x)) + within) / vec2f(sky_cells);
    let y = 2.0 * at.y - 1.0;
    let around = 2.0 * pi * (at.x - 0.5);
    let across = sqrt(saturate(1.0 - y * y));
    return vec3(across * cos(around), y, across * sin(around));
}

fn sky_cell(direction: vec3f) -> u32 {
    let at = vec2(atan2(direction.z, direction.x) / (2.0 * pi), 0.5 * direction.y) + 0.5;
    let cell = min(vec2u(at * vec2f(sky_cells)), sky_cells - 1u);
    return cell.y * sky_cells.x + cell.x;
}
