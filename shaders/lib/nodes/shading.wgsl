// What nodes work out from the point being shaded.
#define_import_path lacquer::shading
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::safe::unit
#import lacquer::scene
#import lacquer::surface::point

fn unit_normal() -> vec3f {
    return unit(point.normal);
}

/// The unit vector to the camera.
fn view_direction() -> vec3f {
    return scene::to_camera(point.position);
}

fn place_on_screen() -> vec2f {
    return scene::screen_uv(point.pixel.xy);
}

/// Along the camera's axis, in world units.
fn pixel_depth() -> f32 {
    return -(view.view_from_world * vec4(point.position, 1.0)).z;
}

/// How far the opaque scene is behind the point.
fn depth_behind() -> f32 {
    return scene::scene_depth(place_on_screen()) - pixel_depth();
}
