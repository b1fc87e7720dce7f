// There are no wide lines, so each is an instance of a quad with room for round ends.
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 end;

uniform mat4x3 to_eye;
uniform vec4 view_size;

out vec2 place;       // In pixels, along and across the line.
out float depth;
flat out vec2 extent; // Its length and half its width.
flat out vec4 own_colour;

// Drawn a little nearer than it is, a line on a surface shows whole.
vec4 project_nearer(vec3 position)
{
  vec3 seen = to_eye * vec4(position, 1.0);
  float nearer = 0.003;

  return project(orthographic > 0.5 ? seen + vec3(0.0, 0.0, nearer / lens.y) : seen * (1.0 - nearer));
}

void main()
{
  vec4 from = project_nearer(start), to = project_nearer(end);
  vec2 run = (to.xy / to.w - from.xy / from.w) * view_size.xy / 2.0;
  vec2 along = length(run) > 1e-3 ? normalize(run) : vec2(1.0, 0.0);

  bool is_far = gl_VertexID >= 2;
  vec4 tip = is_far ? to : from;
  vec2 corner = (normal.x / 2.0 + 1.0) * vec2(is_far ? 1.0 : -1.0, gl_VertexID % 2 == 0 ? -1.0 : 1.0);
  vec2 shift = (along * corner.x + vec2(-along.y, along.x) * corner.y) * 2.0 / view_size.xy;

  place = corner + vec2(is_far ? length(run) : 0.0, 0.0);
  depth = tip.z / tip.w;
  extent = vec2(length(run), normal.x / 2.0);
  own_colour = colour;

  // One that reaches behind the eye shrinks to nothing.
  gl_Position = vec4(min(from.w, to.w) > 0.0 ? tip.xy / tip.w + shift : vec2(0.0), 0.0, 1.0);
}
