#include "base/number.h"
#include "document/document.h"
#include "edit/copy.h"
#include "edit/joint.h"
#include "edit/layout.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "edit/shapes.h"
#include "model/ids.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"

#define N_EDITS 1000
#define CHECK_EVERY 10
#define N_KINDS 24
#define MOST_PARTS 30

static void
commit (MtDocument *document, const MtScene *scene, gconstpointer gesture)
{
  g_autoptr (MtScript) no_commands = mt_script_new ();

  mt_document_commit (document, scene, no_commands, "Edit", gesture);
}

static void
commit_part (MtDocument *document, const char *name, gconstpointer gesture)
{
  g_autoptr (MtScene) scene = mt_edit_add (mt_document_get_revision (document), name, NULL, NULL);

  commit (document, scene, gesture);
}

static guint
count_parts (MtDocument *document)
{
  return mt_scene_count_parts (mt_document_get_scene (document));
}

static void
test_commit_ends_redo (void)
{
  g_autoptr (MtDocument) document = mt_document_new ();

  commit_part (document, "a", NULL);
  commit_part (document, "b", NULL);
  g_assert_true (mt_document_is_modified (document));
  for (int i = 0; i < 3; i++)
    mt_document_undo (document);
  g_assert_false (mt_document_is_modified (document));
  g_assert_nonnull (mt_document_get_redo_label (document));

  commit_part (document, "c", NULL);
  g_assert_null (mt_document_get_redo_label (document));

  mt_document_reset (document, mt_document_get_revision (document),
                     (MtDocumentSource){ .is_recovered = TRUE });
  g_assert_true (mt_document_is_modified (document));
}

static void
test_gesture_is_one_step (void)
{
  g_autoptr (MtDocument) document = mt_document_new ();

  commit_part (document, "a", document);
  commit_part (document, "b", document);
  mt_document_end_gesture (document);
  commit_part (document, "c", document);

  mt_document_undo (document);
  g_assert_cmpuint (count_parts (document), ==, 2);
  mt_document_undo (document);
  g_assert_cmpuint (count_parts (document), ==, 0);
}

static void
count_change (MtDocument *document, gpointer data)
{
  ++*(int *) data;
}

static void
test_preview_is_not_history (void)
{
  g_autoptr (MtDocument) document = mt_document_new ();
  g_autoptr (MtScene) preview = mt_test_parse_scene ("<part name='a'/><part name='b'/>");
  int changes = 0;

  g_signal_connect (document, "changed", G_CALLBACK (count_change), &changes);
  mt_document_preview (document, preview);
  mt_document_preview (document, preview);
  g_assert_cmpint (changes, ==, 1);
  g_assert_cmpuint (count_parts (document), ==, 2);
  g_assert_false (mt_document_is_modified (document));
  g_assert_null (mt_document_get_undo_label (document));

  commit_part (document, "c", NULL);
  g_assert_cmpuint (count_parts (document), ==, 1);
  g_assert_cmpint (changes, ==, 2);
}

static MtPartId
any_part (const MtScene *scene, GRand *random)
{
  return mt_scene_part_at (scene, g_rand_int (random) % mt_scene_count_parts (scene))->id;
}

/* NULL if the edit is refused, or would make the scene too large or too small. */
static MtScene *
edit_at_random (const MtScene *scene, int kind, GRand *random)
{
  const MtPartId id = any_part (scene, random);
  const MtPartId other = any_part (scene, random);
  const MtTransform frame = mt_random_frame (random, 100);
  const guint choice = g_rand_int (random);
  const double amount = g_rand_double_range (random, 0.1, 3);
  const gboolean grows = mt_scene_count_parts (scene) < MOST_PARTS;
  const gboolean shrinks = mt_scene_count_parts (scene) > 8;
  g_autofree char *name = g_strdup_printf ("名 <%u>", choice % 5);
  g_autoptr (GArray) ids = mt_ids_new ();
  MtJointSpec spec = mt_joint_spec_default (scene, id, other, (MtJointType) (choice % 4));
  MtShape box = mt_shape_default (MT_SHAPE_BOX);

  mt_ids_add (ids, id);
  mt_ids_add (ids, any_part (scene, random));
  spec.line = (MtJointLine){ frame.origin, frame.axes[0] };
  box.size = mt_vec3 (amount, 2, 3);

  switch (kind) {
  case 0:
    return grows ? mt_layout_add_primitive (scene, (MtShapeKind) (choice % 3), name, NULL) : NULL;
  case 1:
    return grows ? mt_edit_duplicate (scene, id, choice % 2 == 1, NULL) : NULL;
  case 2:
    return grows ? mt_edit_mirror (scene, id, (MtAxis) (choice % 3), NULL) : NULL;
  case 3:
    return shrinks ? mt_edit_remove (scene, id, NULL) : NULL;
  case 4:
    return mt_edit_set_origin (scene, id, mt_placement_from_frame (frame), NULL);
  case 5:
    return mt_edit_rename (scene, id, name, NULL);
  case 6:
    return mt_edit_place (scene, id, mt_placement_from_frame (frame), NULL);
  case 7:
    return mt_edit_move_all (scene, ids, frame, NULL);
  case 8:
    return mt_edit_scale (scene, id, mt_vec3 (amount, -1, 2), NULL);
  case 9:
    return mt_scene_get_part (scene, id)->shapes->len > 0
             ? mt_edit_replace_shape (scene, id, 0, &box, NULL)
             : NULL;
  case 10:
    return mt_edit_set_unit (scene, ids, amount, NULL);
  case 11:
    return mt_test_set (scene, id, "colour", choice % 2 == 1 ? "#010203" : NULL, NULL);
  case 12:
    return mt_test_set (scene, MT_NO_PART, choice % 2 == 1 ? "floor" : "threshold",
                        mt_number (amount).text, NULL);
  case 13:
    return mt_edit_drive (scene, id, amount, NULL);
  case 14:
    return mt_edit_reset_pose (scene, NULL);
  case 15:
    return mt_edit_attach (scene, id, spec, NULL);
  case 16:
    return mt_edit_joint (scene, id, spec, NULL);
  case 17:
    return mt_edit_reparent (scene, ids, other, NULL);
  case 18:
    return mt_edit_flip_joint (scene, id, NULL);
  case 19:
    return mt_edit_zero_joint (scene, id, NULL);
  case 20:
    return mt_edit_detach (scene, id, NULL);
  case 21:
    return mt_edit_name_pose (scene, name, scene, NULL);
  case 22:
    return mt_edit_take_pose (scene, name, NULL);
  default:
    return mt_edit_forget_pose (scene, name, NULL);
  }
}

static void
check_text (const MtScene *scene, const char *wanted)
{
  g_autofree char *text = mt_test_serialise (scene);

  g_assert_cmpstr (text, ==, wanted);
}

static void
test_random_edits_are_undone (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtDocument) document = mt_document_new ();
  g_autoptr (MtScene) first = mt_test_load (MT_TESTS_FOLDER "/formats/assembly-1.xml");
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  guint kinds_made = 0;

  mt_document_reset (document, first, (MtDocumentSource){ 0 });
  g_ptr_array_add (texts, mt_test_serialise (first));

  for (guint made = 0; made < N_EDITS;) {
    const int kind = g_rand_int_range (random, 0, N_KINDS);
    g_autoptr (MtScene) edited = edit_at_random (mt_document_get_revision (document), kind, random);

    if (!edited)
      continue;

    kinds_made |= 1U << kind;
    commit (document, edited, NULL);

    if (++made % CHECK_EVERY == 0) {
      g_autoptr (MtScene) reread = mt_test_reread (edited);

      g_ptr_array_add (texts, mt_test_serialise (edited));
      check_text (reread, g_ptr_array_index (texts, texts->len - 1));
    }
  }

  g_assert_cmphex (kinds_made, ==, (1U << N_KINDS) - 1);

  for (guint i = N_EDITS; i-- > 0;) {
    mt_document_undo (document);
    if (i % CHECK_EVERY == 0)
      check_text (mt_document_get_scene (document), g_ptr_array_index (texts, i / CHECK_EVERY));
  }

  g_assert_null (mt_document_get_undo_label (document));
  g_assert_false (mt_document_is_modified (document));

  while (mt_document_get_redo_label (document))
    mt_document_redo (document);
  check_text (mt_document_get_scene (document), g_ptr_array_index (texts, texts->len - 1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/history/commit-ends-redo", test_commit_ends_redo);
  g_test_add_func ("/history/gesture-is-one-step", test_gesture_is_one_step);
  g_test_add_func ("/history/preview-is-not-history", test_preview_is_not_history);
  g_test_add_func ("/history/random-edits-are-undone", test_random_edits_are_undone);

  return g_test_run ();
}
