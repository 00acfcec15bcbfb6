// The type of `uniforms`, for GLSL that uses it without declaring it.
layout(set = 3, binding = 0) uniform ShaderUniforms {
    float time;
    float delta_time;
    vec2 resolution;
    vec4 mouse;
    uint frame;
}
