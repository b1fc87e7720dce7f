layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 4) in vec2 spot;

uniform mat4x3 to_eye;

out vec3 seen;
out vec3 seen_normal;
out vec4 own_colour;

#ifdef TEXTURED
out vec2 seen_spot;
#endif

void main()
{
  seen = to_eye * vec4(position, 1.0);
  seen_normal = to_eye * vec4(normal, 0.0);
  own_colour = colour;
#ifdef TEXTURED
  seen_spot = spot;
#endif

  gl_Position = project(seen);
}
