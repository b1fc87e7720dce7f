out vec2 place;

void main()
{
  place = cover_corner(gl_VertexID);
  gl_Position = vec4(place, 0.0, 1.0);
}
