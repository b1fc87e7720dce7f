/* Shows the tests what Gazebo's parser makes of a URDF, as SDF; or its errors. It shares no code
 * with Mortise.
 *
 *   sdformat-probe FILE */
#include <sdf/Root.hh>

#include <iostream>

int
main (int argc, char **argv)
{
  sdf::Root root;

  if (argc < 2)
    return 2;

  const sdf::Errors errors = root.Load (argv[1]);

  for (const sdf::Error &error : errors)
    std::cerr << error.Message () << '\n';
  if (errors.empty ())
    std::cout << root.Element ()->ToString ("");
  return errors.empty () ? 0 : 1;
}
