#include "device/hand.h"

#include "math/screw.h"
#include "support/clock.h"
#include "support/scenes.h"
#include "support/solids.h"

/* A light, loose grip, which is the hardest to keep stable: in kg, N·s/m, kg·m² and N·m·s/rad. */
#define MASS 0.3
#define DAMPING 2.0
#define INERTIA 5e-4
#define SPIN_DAMPING 0.004

MtHand
mt_hand_new (const MtScene *scene, const char *part, guint lateness, MtHoldOptions options)
{
  const MtTransform start = MT_TRANSFORM_IDENTITY;

  if (options.scale == 0) {
    options.view = start;
    options.scale = 1;
  }

  return (MtHand){ mt_grasp_new (scene, mt_test_part (scene, part)->id, start, options),
                   mt_virtual_coupling_new (start),
                   lateness,
                   .known = { .frame = start },
                   .coming = { .frame = start },
                   .frame = start,
                   .update_times = g_array_new (FALSE, FALSE, sizeof (double)),
                   .step_times = g_array_new (FALSE, FALSE, sizeof (double)) };
}

void
mt_hand_clear (MtHand *hand)
{
  mt_grasp_free (hand->grasp);
  g_array_unref (hand->update_times);
  g_array_unref (hand->step_times);
}

static void
feel (MtHand *hand)
{
  if (hand->n_ticks++ % hand->lateness == 0) {
    const double start = mt_test_read_clock ();

    hand->known = hand->coming;
    hand->coming = mt_grasp_follow (hand->grasp, hand->frame);
    g_array_append_vals (hand->step_times, &(double){ mt_test_read_clock () - start }, 1);
  }

  const double start = mt_test_read_clock ();

  hand->wrench =
    mt_virtual_coupling_update (&hand->coupling, hand->frame, &hand->known, MT_HAND_TICK);
  g_array_append_vals (hand->update_times, &(double){ mt_test_read_clock () - start }, 1);
}

static void
move (MtHand *hand, const MtTransform *aim)
{
  MtVec3 force = mt_vec3_step (hand->wrench.force, mt_vec3_sub (aim->origin, hand->frame.origin),
                               MT_HAND_STIFFNESS);
  MtVec3 torque =
    mt_vec3_step (hand->wrench.torque, mt_turn_between (&hand->frame, aim), MT_HAND_TORSION);

  force = mt_vec3_step (force, hand->velocity, -DAMPING / 1000);
  torque = mt_vec3_step (torque, hand->spin, -SPIN_DAMPING);
  hand->velocity = mt_vec3_step (hand->velocity, force, 1000 * MT_HAND_TICK / MASS);
  hand->spin = mt_vec3_step (hand->spin, torque, MT_HAND_TICK / INERTIA);
  hand->frame =
    mt_transform_compose (mt_transform_rotation_about (hand->frame.origin, hand->spin,
                                                       mt_vec3_length (hand->spin) * MT_HAND_TICK),
                          hand->frame);
  hand->frame.origin = mt_vec3_step (hand->frame.origin, hand->velocity, MT_HAND_TICK);
}

MtBox
mt_hand_aim (MtHand *hand, MtTransform aim, double seconds)
{
  MtBox places = MT_BOX_EMPTY;

  for (long left = lround (seconds / MT_HAND_TICK); left > 0; left--) {
    feel (hand);
    move (hand, &aim);
    places = mt_box_include (places, hand->frame.origin);
  }

  return places;
}

void
mt_hand_write_tube (const char *name, double bore, double radius, guint sides)
{
  g_autoptr (MtMesh) mesh = mt_solid_tube (bore, radius, 30, sides);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < mesh->n_vertices; i++)
    g_string_append_printf (text, "v %.9g %.9g %.9g\n", mesh->vertices[i].x, mesh->vertices[i].y,
                            mesh->vertices[i].z);
  for (guint i = 0; i < mesh->n_faces; i++)
    g_string_append_printf (text, "f %u %u %u\n", mesh->faces[i].corners[0].vertex + 1,
                            mesh->faces[i].corners[1].vertex + 1,
                            mesh->faces[i].corners[2].vertex + 1);
  g_free (mt_test_write (name, text->str));
}

MtScene *
mt_hand_make_pin_and_bore (guint sides, double height)
{
  g_autofree char *parts = g_strdup_printf (
    "<assembly version='1'><part name='block' at='0 0 -15'><mesh file='block.obj' unit='mm'/></part>"
    "<part name='pin' at='0 0 %g'><mesh file='pin.obj' unit='mm'/></part></assembly>",
    height);
  g_autofree char *path = mt_test_write ("pin-and-bore.xml", parts);

  mt_hand_write_tube ("block.obj", 5, 20, sides);
  mt_hand_write_tube ("pin.obj", 0, 4.975, sides);
  return mt_test_load (path);
}
