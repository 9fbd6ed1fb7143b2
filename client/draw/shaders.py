"""The shader programs: flat colour, rounded boxes, glyphs and a well's cells.

They share one vertex layout, so a whole frame is one buffer.
"""

from enum import IntEnum


class Shader(IntEnum):
    BOX = 0
    GLYPH = 1
    CELL = 2
    FLAT = 3


VERTEX = """#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 vertex_local;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec4 vertex_form;
uniform vec2 framebuffer;
out vec2 local;
out vec4 color;
flat out vec4 form;
void main() {
    gl_Position = vec4(position / framebuffer * vec2(2, -2) + vec2(-1, 1), 0, 1);
    local = vertex_local;
    color = vertex_color;
    form = vertex_form;
}
"""

_HEADER = """#version 330 core
in vec2 local;
in vec4 color;
flat in vec4 form;
out vec4 pixel;
"""

# local: pixels from the middle. form: half width, half height, corner radius, stroke width.
_BOX = """
void main() {
    vec2 corner = abs(local) - form.xy + form.z;
    float depth = form.z - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
    float cover = clamp(depth + 0.5, 0.0, 1.0) * clamp(form.w - depth + 0.5, 0.0, 1.0);
    pixel = vec4(color.rgb, color.a * cover);
}
"""

# local: the place in the font's atlas.
_GLYPH = """
uniform sampler2D atlas;
void main() {
    pixel = texture(atlas, local) * color;
}
"""

# local: -1 to 1 across the cell. form: bevel width, gloss, pattern number, half the size in pixels.
_CELL = """
float pattern(vec2 at, int number) {
    vec2 away = abs(at);
    float shapes[7] = float[7](
        max(away.x - 0.5, away.y - 0.14),
        abs(max(away.x, away.y) - 0.36) - 0.1,
        max(min(away.x, away.y) - 0.12, max(away.x, away.y) - 0.48),
        max(abs(at.x + at.y) - 0.18, abs(at.x - at.y) - 0.9),
        length(at) - 0.3,
        max(away.x - 0.14, away.y - 0.5),
        abs(length(at) - 0.38) - 0.1
    );
    return clamp(0.5 - shapes[number] * form.w, 0.0, 1.0);
}
void main() {
    vec2 away = abs(local);
    float rim = clamp((max(away.x, away.y) - 1.0 + form.x) * form.w + 0.5, 0.0, 1.0);
    float lit = clamp(0.5 - (local.x + local.y) * form.w, 0.0, 1.0);
    vec3 edge = mix(color.rgb * 0.56, mix(color.rgb, vec3(1), 0.42), lit);
    vec3 face = color.rgb * (1.0 - form.y * (local.y + 0.4));
    if (form.z > 0.0) face *= 1.0 - 0.62 * pattern(local, int(form.z) - 1);
    pixel = vec4(mix(face, edge, rim), color.a);
}
"""

FRAGMENTS = {
    Shader.FLAT: _HEADER + "void main() { pixel = color; }",
    Shader.BOX: _HEADER + _BOX,
    Shader.GLYPH: _HEADER + _GLYPH,
    Shader.CELL: _HEADER + _CELL,
}
