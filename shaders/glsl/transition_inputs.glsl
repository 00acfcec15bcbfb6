// Comes before the code of a transition.
// @param progress float 0 0 1 How far it has gone
// @image to The picture that it ends on
uniform sampler2D from, to;
uniform float progress;

vec4 getFromColor(vec2 uv) {
    return texture(from, uv);
}

vec4 getToColor(vec2 uv) {
    return texture(to, uv);
}
