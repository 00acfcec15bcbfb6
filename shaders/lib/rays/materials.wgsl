// What an instance's material says of the `point` that is set.
//
// src/scene/rays/material_code.cpp replaces the first three functions by switches over the scene's materials. Each has
// only the materials that matter to its callers, since a driver copies all of them into every caller.
#define_import_path lacquer::rays::materials
#import lacquer::rays::world::{instances, unlit}
#import lacquer::surface::{Surface, plain_surface}

fn any_material(program: u32, values: u32) -> Surface {
    return plain_surface();
}

fn see_through_material(program: u32, values: u32) -> Surface {
    return plain_surface();
}

fn emissive_material(program: u32, values: u32) -> Surface {
    return plain_surface();
}

fn surface_of(instance: u32) -> Surface {
    return any_material(instances[instance].program, instances[instance].values);
}

fn see_through_surface_of(instance: u32) -> Surface {
    return see_through_material(instances[instance].program, instances[instance].values);
}

fn emissive_surface_of(instance: u32) -> Surface {
    return emissive_material(instances[instance].program, instances[instance].values);
}
