/* Couplings through the edits that only the editor offers. */
#include "edit/copy.h"
#include "edit/pose.h"
#include "support/check.h"
#include "support/scenes.h"

#define TOLERANCE 1e-9

/* The tip turns by 2 × the finger + 5°, and stands at 25°. */
static MtScene *
hand_new (void)
{
  return mt_test_parse_scene (
    "<part name='palm'/><part name='left finger'/>"
    "<part name='left tip'><inertia mass='1' at='1 2 3' moments='3 4 5' products='1 0 0'/></part>"
    "<joint name='a' type='revolute' parent='palm' child='left finger' at='20 0 0' axis='0 1 0'/>"
    "<joint name='b' type='revolute' parent='left finger' child='left tip' at='0 0 30'/>"
    "<coupling joint='b' offset='5'><leader joint='a' ratio='2'/></coupling>"
    "<pose><set joint='a' value='10'/></pose>");
}

static double
degrees_of (const MtScene *scene, const char *name)
{
  return mt_degrees (mt_scene_get_value (scene, mt_test_id (scene, name)));
}

static void
test_a_copied_limb_follows_its_own_leader (void)
{
  g_autoptr (MtScene) scene = hand_new ();

  mt_test_edit (scene, mt_edit_duplicate, mt_test_id (scene, "left finger"), TRUE);
  mt_assert_frame (mt_test_frame (scene, "left tip 2"), mt_test_frame (scene, "left tip"),
                   TOLERANCE);

  mt_test_edit (scene, mt_edit_drive, mt_test_id (scene, "left finger 2"), mt_radians (30));
  mt_assert_near (degrees_of (scene, "left tip 2"), 65, TOLERANCE);
  mt_assert_near (degrees_of (scene, "left tip"), 25, TOLERANCE);
}

static void
test_a_copied_follower_keeps_the_leader (void)
{
  g_autoptr (MtScene) scene = hand_new ();

  mt_test_edit (scene, mt_edit_duplicate, mt_test_id (scene, "left tip"), FALSE);
  mt_test_edit (scene, mt_edit_drive, mt_test_id (scene, "left finger"), mt_radians (30));
  mt_assert_near (degrees_of (scene, "left tip 2"), 65, TOLERANCE);
}

static MtMass
mass_in_world (const MtScene *scene, const char *name)
{
  const MtTransform frame = mt_test_frame (scene, name);

  return mt_mass_move (mt_test_part (scene, name)->mass.given, &frame);
}

static void
test_a_mirrored_limb_moves_as_a_mirror_image (void)
{
  g_autoptr (MtScene) scene = hand_new ();
  const MtTransform before = mt_test_frame (scene, "left tip");

  mt_test_edit (scene, mt_edit_mirror, mt_test_id (scene, "left finger"), MT_AXIS_X);
  mt_assert_frame (mt_test_frame (scene, "left tip"), before, TOLERANCE);

  mt_test_edit (scene, mt_edit_drive, mt_test_id (scene, "right finger"), 0.7);
  mt_assert_frame (mt_test_frame (scene, "left tip"), before, TOLERANCE);
  mt_test_edit (scene, mt_edit_drive, mt_test_id (scene, "left finger"), 0.7);

  const MtMass left = mass_in_world (scene, "left tip");
  const MtMass right = mass_in_world (scene, "right tip");
  const MtVec3 products = left.inertia.products;

  mt_assert_vec3 (right.centre, mt_vec3 (-left.centre.x, left.centre.y, left.centre.z), TOLERANCE);
  mt_assert_vec3 (right.inertia.products, mt_vec3 (-products.x, -products.y, products.z), 1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/coupling/copied-limb", test_a_copied_limb_follows_its_own_leader);
  g_test_add_func ("/coupling/copied-follower", test_a_copied_follower_keeps_the_leader);
  g_test_add_func ("/coupling/mirrored-limb", test_a_mirrored_limb_moves_as_a_mirror_image);

  return g_test_run ();
}
