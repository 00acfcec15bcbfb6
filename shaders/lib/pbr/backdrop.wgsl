// What the camera sees where there is no mesh.
#define_import_path lacquer::pbr::backdrop
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::pbr::environment::background
#import lacquer::sky::sun_disc

/// `disc_light` is the irradiance of the sun whose disc is drawn; black for none.
fn backdrop(ray: vec3f, disc_light: vec3f) -> vec3f {
    var light = background(ray);
    if view.orthographic == 0.0 && dot(ray, view.to_sun) > 0.99 {
        light += sun_disc(ray, view.to_sun, disc_light, 1.0, 2.0 / (view.clip_from_view[1][1] * view.viewport.w));
    }
    return light;
}
