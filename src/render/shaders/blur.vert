out vec2 place;

void main()
{
  place = cover_corner(gl_VertexID) * 0.5 + 0.5;
  gl_Position = vec4(cover_corner(gl_VertexID), 0.0, 1.0);
}
