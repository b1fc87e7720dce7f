#include "editor/actions/edit-actions.h"

#include "base/error.h"
#include "base/text.h"
#include "edit/allowed.h"
#include "edit/joint.h"
#include "edit/layout.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "model/ids.h"

static const MtScene *
revision (gpointer workbench)
{
  return mt_workbench_get_revision (workbench);
}

static MtPartId
active_id (gpointer workbench)
{
  return mt_workbench_get_active (workbench)->id;
}

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  mt_document_undo (mt_workbench_get_document (workbench));
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  mt_document_redo (mt_workbench_get_document (workbench));
}

static void
select_all (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  mt_workbench_select_from (workbench, 0);
}

static void
remove_parts (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const GArray *selection = mt_workbench_get_selection (workbench);
  const guint count = selection->len;
  g_autoptr (GError) error = NULL;

  if (mt_workbench_commit (workbench, mt_edit_remove_all (revision (workbench), selection, &error),
                           &error, NULL))
    mt_workbench_tell_with_undo (
      workbench, g_dngettext (GETTEXT_PACKAGE, "Deleted %u part", "Deleted %u parts", count),
      count);
}

static void
copy_selection (MtWorkbench *workbench, MtCopyKind kind, MtAxis axis)
{
  g_autoptr (GArray) copies = mt_ids_new ();
  g_autoptr (GError) error = NULL;

  if (mt_workbench_commit (workbench,
                           mt_layout_copy (revision (workbench),
                                           mt_workbench_get_selection (workbench), kind, axis,
                                           copies, &error),
                           &error, NULL))
    mt_workbench_set_selection (workbench, (const MtPartId *) copies->data, copies->len);
}

static void
duplicate (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  copy_selection (workbench, is_named (action, "duplicate-limb") ? MT_COPY_LIMB : MT_COPY_PART,
                  MT_AXIS_X);
}

static void
mirror (GSimpleAction *action, GVariant *name, gpointer workbench)
{
  const int axis = mt_text_index (mt_axis_names, g_variant_get_string (name, NULL));

  if (axis >= 0)
    copy_selection (workbench, MT_COPY_MIRRORED_LIMB, (MtAxis) axis);
}

static void
add_shape (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const char *const names[] = { [MT_SHAPE_MESH] = _ ("frame"),
                                [MT_SHAPE_BOX] = _ ("box"),
                                [MT_SHAPE_CYLINDER] = _ ("cylinder"),
                                [MT_SHAPE_SPHERE] = _ ("sphere") };
  const int found = mt_text_index (mt_shape_kind_names, g_variant_get_string (parameter, NULL));
  const MtShapeKind kind = found < 0 ? MT_SHAPE_MESH : (MtShapeKind) found;
  const guint index = mt_scene_count_parts (revision (workbench));
  g_autoptr (GError) error = NULL;

  if (mt_workbench_commit (
        workbench, mt_layout_add_primitive (revision (workbench), kind, names[kind], &error),
        &error, NULL)) {
    mt_workbench_fit (workbench, TRUE);
    mt_workbench_select_from (workbench, index);
  }
}

static void
detach (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  g_autoptr (GError) error = NULL;

  mt_workbench_commit (workbench,
                       mt_edit_reparent (revision (workbench),
                                         mt_workbench_get_selection (workbench), MT_NO_PART,
                                         &error),
                       &error, NULL);
}

static void
change_joint (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  g_autoptr (GError) error = NULL;
  MtScene *edited = (is_named (action, "flip-joint") ? mt_edit_flip_joint : mt_edit_zero_joint) (
    revision (workbench), active_id (workbench), &error);

  mt_workbench_commit (workbench, edited, &error, NULL);
}

static void
reset_colour (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  g_autoptr (GError) error = NULL;

  mt_workbench_commit (workbench,
                       mt_edit_set_colour (revision (workbench),
                                           mt_workbench_get_selection (workbench), (MtColour){ 0 },
                                           &error),
                       &error, NULL);
}

static void
reset_pose (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  g_autoptr (GError) error = NULL;

  mt_workbench_commit (workbench, mt_edit_reset_pose (revision (workbench), &error), &error, NULL);
}

static void
change_pose (GSimpleAction *action, GVariant *name, gpointer workbench)
{
  g_autoptr (GError) error = NULL;
  MtScene *edited = (is_named (action, "take-pose") ? mt_edit_take_pose : mt_edit_forget_pose) (
    revision (workbench), g_variant_get_string (name, NULL), &error);

  mt_workbench_commit (workbench, edited, &error, NULL);
}

static void
change_allowed (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  g_autoptr (GError) error = NULL;
  MtPartId a;
  MtPartId b;

  g_variant_get (parameter, "(uu)", &a, &b);
  if (!mt_scene_get_part (revision (workbench), a) || !mt_scene_get_part (revision (workbench), b))
    return;

  const MtPartPair pair = mt_part_pair (a, b);

  mt_workbench_commit (workbench,
                       mt_edit_allow (revision (workbench), g_array_append_val (pairs, pair),
                                      is_named (action, "allow"), &error),
                       &error, NULL);
}

static void
enable (GActionMap *actions, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name)),
                               enabled);
}

static void
update_enabled (GActionMap *actions, MtWorkbench *workbench)
{
  static const char *const for_any_part[] = { "delete", "duplicate", "duplicate-limb", "mirror" };
  MtDocument *document = mt_workbench_get_document (workbench);
  const MtPart *part = mt_workbench_get_active (workbench)
                         ? mt_scene_get_part (revision (workbench), active_id (workbench))
                         : NULL;

  /* During a preview, Undo would seem to be about that, and take back an earlier edit instead. */
  const gboolean settled = mt_document_get_scene (document) == revision (workbench);

  enable (actions, "undo", settled && mt_document_can_undo (document));
  enable (actions, "redo", settled && mt_document_can_redo (document));
  for (gsize i = 0; i < G_N_ELEMENTS (for_any_part); i++)
    enable (actions, for_any_part[i], part != NULL);

  enable (actions, "detach", part && !mt_part_is_root (part));
  enable (actions, "flip-joint", part && mt_part_moves (part));
  enable (actions, "zero-joint", part && mt_scene_get_value (revision (workbench), part->id) != 0);
  enable (actions, "reset-colour", part && part->colour.alpha > 0);
}

GSimpleActionGroup *
mt_edit_actions_new (MtWorkbench *workbench)
{
  static const GActionEntry entries[] = {
    { .name = "undo", .activate = undo },
    { .name = "redo", .activate = redo },
    { .name = "select-all", .activate = select_all },
    { .name = "delete", .activate = remove_parts },
    { .name = "duplicate", .activate = duplicate },
    { .name = "duplicate-limb", .activate = duplicate },
    { .name = "mirror", .activate = mirror, .parameter_type = "s" },
    { .name = "add-shape", .activate = add_shape, .parameter_type = "s" },
    { .name = "detach", .activate = detach },
    { .name = "flip-joint", .activate = change_joint },
    { .name = "zero-joint", .activate = change_joint },
    { .name = "reset-colour", .activate = reset_colour },
    { .name = "allow", .activate = change_allowed, .parameter_type = "(uu)" },
    { .name = "disallow", .activate = change_allowed, .parameter_type = "(uu)" },
    { .name = "reset-pose", .activate = reset_pose },
    { .name = "take-pose", .activate = change_pose, .parameter_type = "s" },
    { .name = "forget-pose", .activate = change_pose, .parameter_type = "s" },
  };
  GActionMap *actions = G_ACTION_MAP (g_simple_action_group_new ());

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), workbench);
  g_signal_connect_object (workbench, "changed", G_CALLBACK (update_enabled), actions,
                           G_CONNECT_SWAPPED);
  update_enabled (actions, workbench);

  return G_SIMPLE_ACTION_GROUP (actions);
}
