/* What travels: invitations, deltas, presence and packed meshes. */
#include "base/random.h"
#include "formats/packed-mesh.h"
#include "formats/part-file.h"
#include "geometry/bodies.h"
#include "share/delta.h"
#include "share/invitation.h"
#include "share/limits.h"
#include "share/message.h"
#include "share/presence.h"
#include "support/check.h"

#define HASH "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static void
test_invitations (void)
{
  static const char *const addresses[] = { "192.0.2.7", "lab.example.org", "[2001:db8::1]" };
  MtInvitation invitation;

  for (gsize i = 0; i < G_N_ELEMENTS (addresses); i++) {
    g_autofree char *word = g_strconcat ("mortise://", addresses[i], ":4711/" HASH "/" HASH, NULL);
    g_autofree char *mailed = g_strdup_printf (" <%.70s\r\n  %s>\n", word, word + 70);

    g_assert_true (mt_invitation_parse (mailed, &invitation, NULL));

    g_autofree char *again = mt_invitation_spell (&invitation);

    g_assert_cmpstr (again, ==, word);
    for (gsize length = strlen (word); length-- > 0;) {
      word[length] = '\0';
      g_assert_false (mt_invitation_parse (word, &invitation, NULL));
    }
  }
}

static GBytes *
make_text (guint64 *random)
{
  GString *text = g_string_new (NULL);

  for (guint64 count = mt_random_next (random) % 40; count > 0; count--)
    g_string_append_c (text, "ab\n"[mt_random_next (random) % 3]);
  return g_string_free_to_bytes (text);
}

static void
test_deltas (void)
{
  guint64 random = 1;

  for (int i = 0; i < 2000; i++) {
    g_autoptr (GBytes) from = i > 0 ? make_text (&random) : NULL;
    g_autoptr (GBytes) to = make_text (&random);
    g_autoptr (GVariant) delta = g_variant_ref_sink (mt_delta_make (from, to));
    g_autoptr (GBytes) made = mt_delta_apply (from, delta);

    g_assert_true (g_bytes_equal (made, to));
  }
}

static void
test_a_delta_is_as_small_as_its_change (void)
{
  GString *texts[] = { g_string_new (NULL), g_string_new (NULL) };

  for (int i = 0; i < 20000; i++)
    g_string_append_printf (texts[i % 2], "line %d\n</end>\n", i == 501 || i == 19001 ? -1 : i / 2);

  g_autoptr (GBytes) from = g_string_free_to_bytes (texts[0]);
  g_autoptr (GBytes) to = g_string_free_to_bytes (texts[1]);
  g_autoptr (GVariant) delta = g_variant_ref_sink (mt_delta_make (from, to));

  g_assert_cmpuint (g_variant_get_size (delta), <, 100);
  g_assert_null (mt_delta_apply (NULL, delta));
}

static void
test_presence_is_bounded_and_finite (void)
{
  g_auto (MtPresence) presence = mt_presence_new ();
  g_autofree char *name = g_strnfill (120, 'x');

  presence.has_pointer = TRUE;
  presence.pointer.x = NAN;
  presence.avatar = (MtAvatar){ 2,
                                mt_transform_from_angles (mt_vec3 (1, 2, 3), mt_vec3 (1, 1, 2)),
                                { { TRUE, TRUE, mt_transform_translation (mt_vec3 (NAN, 0, 0)) },
                                  { TRUE, TRUE, MT_TRANSFORM_IDENTITY } } };
  presence.viewpoint = (MtViewpoint){ .distance = 5, .yaw = INFINITY };
  for (int i = 0; i < 5000; i++) {
    mt_presence_select (&presence, name);
    mt_presence_hold (&presence, name, MT_TRANSFORM_IDENTITY);
  }

  g_autoptr (GBytes) bytes = mt_message_write (MT_MESSAGE_PRESENCE, mt_presence_pack (&presence));
  g_auto (MtMessage) message = mt_message_read (bytes, FALSE);
  g_auto (MtPresence) seen = mt_presence_unpack (message.body);

  g_assert_cmpuint (g_bytes_get_size (bytes), <, MT_MAX_SMALL_MESSAGE_BYTES);
  g_assert_cmpuint (seen.held->len, ==, MT_MAX_SHOWN_PARTS);
  g_assert_false (seen.has_pointer);
  mt_assert_frame (seen.avatar.head, presence.avatar.head, 1e-12);
  g_assert_false (seen.avatar.hands[MT_SIDE_LEFT].is_tracked);
  g_assert_true (seen.avatar.hands[MT_SIDE_RIGHT].is_closed);
  g_assert_cmpfloat (seen.viewpoint.distance, ==, 0);
  g_assert_cmpint (mt_message_read (bytes, TRUE).kind, ==, MT_MESSAGE_NONE);
}

static void
test_a_packed_mesh_loses_nothing (void)
{
  g_auto (MtPartFile) file = { 0 };
  g_auto (MtPartFile) again = { 0 };

  g_assert_true (
    mt_part_file_read (MT_TESTS_FOLDER "/../models/cad-arm/cad-arm.glb", &file, NULL, NULL));
  mt_mesh_add_circle (file.mesh, (MtMeshCircle){ 3, { { 1, 2, 3 }, { 0, 1, 0 }, 4.5, 6, TRUE } });

  g_autoptr (GBytes) bytes = mt_packed_mesh_write (&file, "a", NULL);

  g_assert_true (mt_packed_mesh_read ("a", bytes, &again, NULL));

  const GArray *bodies[] = { mt_mesh_get_bodies (file.mesh), mt_mesh_get_bodies (again.mesh) };

  g_assert_true (again.unit == file.unit && again.up == file.up);
  g_assert_cmpmem (again.mesh->vertices, again.mesh->n_vertices * sizeof (MtVec3),
                   file.mesh->vertices, file.mesh->n_vertices * sizeof (MtVec3));
  g_assert_cmpmem (again.mesh->faces, again.mesh->n_faces * sizeof (MtFace), file.mesh->faces,
                   file.mesh->n_faces * sizeof (MtFace));
  g_assert_cmpfloat (g_array_index (again.mesh->circles, MtMeshCircle, 0).circle.radius, ==, 4.5);
  g_assert_cmpuint (bodies[1]->len, ==, bodies[0]->len);
  for (guint i = 0; i < bodies[0]->len; i++)
    g_assert_cmpstr (g_array_index (bodies[1], MtMeshBody, i).name, ==,
                     g_array_index (bodies[0], MtMeshBody, i).name);

  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (bytes, 0, g_bytes_get_size (bytes) - 9);
  g_auto (MtPartFile) none = { 0 };

  g_assert_false (mt_packed_mesh_read ("a", cut, &none, NULL));
}

static void
test_the_first_packed_format_opens (void)
{
  g_auto (MtPartFile) file = { 0 };

  g_assert_true (mt_part_file_read (MT_TESTS_FOLDER "/formats/cube-1.mtmesh", &file, NULL, NULL));
  mt_assert_near (mt_mesh_volume (file.mesh), 8000, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/messages/invitations", test_invitations);
  g_test_add_func ("/messages/deltas", test_deltas);
  g_test_add_func ("/messages/small-delta", test_a_delta_is_as_small_as_its_change);
  g_test_add_func ("/messages/presence", test_presence_is_bounded_and_finite);
  g_test_add_func ("/messages/packed-mesh", test_a_packed_mesh_loses_nothing);
  g_test_add_func ("/messages/packed-format-1", test_the_first_packed_format_opens);
  return g_test_run ();
}
