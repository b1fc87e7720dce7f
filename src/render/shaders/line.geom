// Core OpenGL has no wide lines, so each becomes a quad with room for round ends.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec4 view_size;

in float end_width[];
in vec4 end_colour[];

noperspective out vec2 place; // In pixels, along and across the line.
flat out vec2 extent;         // Its length and half its width.
flat out vec4 colour;

void main()
{
  vec4 ends[2] = vec4[2](gl_in[0].gl_Position, gl_in[1].gl_Position);

  if (ends[0].w <= 0.0 || ends[1].w <= 0.0)
    return;

  vec2 run = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * view_size.xy / 2.0;
  vec2 along = length(run) > 1e-3 ? normalize(run) : vec2(1.0, 0.0);
  float reach = end_width[0] / 2.0 + 1.0;

  for (int i = 0; i < 4; i++) {
    vec2 corner = reach * vec2(i < 2 ? -1.0 : 1.0, i % 2 == 0 ? -1.0 : 1.0);
    vec2 shift = (along * corner.x + vec2(-along.y, along.x) * corner.y) * 2.0 / view_size.xy;
    vec4 end = ends[i / 2];

    place = corner + vec2(i < 2 ? 0.0 : length(run), 0.0);
    extent = vec2(length(run), end_width[0] / 2.0);
    colour = end_colour[0];
    gl_Position = vec4(end.xy + shift * end.w, end.zw);
    EmitVertex();
  }
}
