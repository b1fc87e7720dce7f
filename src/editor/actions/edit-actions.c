#include "editor/actions/edit-actions.h"

#include "base/error.h"
#include "base/text.h"
#include "editor/panels/words.h"
#include "editor/state/editing.h"
#include "model/groups.h"
#include "model/ids.h"
#include "ops/python-script.h"

#include <gtk/gtk.h>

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

/* In a review, they are about its corrections. */
static void
step (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  MtReview *review = mt_workbench_get_review (workbench);
  const int by = is_named (action, "undo") ? -1 : 1;

  if (!mt_review_can_step (review, by)) {
    mt_workbench_step (workbench, by > 0);
    return;
  }

  mt_review_step (review, by);
  mt_workbench_notify (workbench);
}

/* An empty field passes the key on. */
static void
select_all (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  GtkWindow *window =
    gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ()));

  if (!GTK_IS_TEXT (gtk_window_get_focus (window)))
    mt_workbench_select_from (workbench, 0);
}

static void
select_like (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const GArray *selection = mt_workbench_get_selection (workbench);
  g_autoptr (GArray) found = mt_ids_new ();

  for (guint i = 0; i < selection->len; i++) {
    const MtPartId id = g_array_index (selection, MtPartId, i);

    if (!mt_ids_contain (found, id)) {
      g_autoptr (GArray) like = mt_scene_list_like (revision (workbench), id);

      g_array_append_vals (found, like->data, like->len);
    }
  }

  const guint before = selection->len;

  mt_workbench_select_more (workbench, found);
  if (selection->len == before)
    mt_workbench_tell (workbench, "%s", _ ("No other body has that shape."));
}

static void
merge (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const GArray *selection = mt_workbench_get_selection (workbench);
  g_autofree char *name = mt_words_name_link (revision (workbench), selection);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, revision (workbench), "merge %L --name=%s", selection, name);
  mt_workbench_announce (workbench, script);
}

static void
remove_parts (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const GArray *selection = mt_workbench_get_selection (workbench);
  const guint count = selection->len;

  if (mt_workbench_do (workbench, "remove %L", selection))
    mt_workbench_tell_with_undo (
      workbench, g_dngettext (GETTEXT_PACKAGE, "Deleted %u part", "Deleted %u parts", count),
      count);
}

/* Of the new parts, those that hang on no other new one are selected. */
static void
copy_selection (MtWorkbench *workbench, const char *format, const char *axis)
{
  const guint first = mt_scene_count_parts (revision (workbench));

  if (!mt_workbench_do (workbench, format, mt_workbench_get_selection (workbench), axis))
    return;

  mt_workbench_select_from (workbench, first);

  g_autoptr (GArray) topmost =
    mt_ids_topmost (mt_workbench_get_selection (workbench), revision (workbench));

  mt_workbench_set_selection (workbench, (const MtPartId *) topmost->data, topmost->len);
}

static void
duplicate (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  copy_selection (
    workbench, is_named (action, "duplicate-limb") ? "duplicate %L --limb" : "duplicate %L", NULL);
}

static void
mirror (GSimpleAction *action, GVariant *name, gpointer workbench)
{
  copy_selection (workbench, "mirror %L --axis=%s", g_variant_get_string (name, NULL));
}

static void
add_shape (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const char *const names[] = { [MT_SHAPE_MESH] = _ ("frame"),
                                [MT_SHAPE_BOX] = _ ("box"),
                                [MT_SHAPE_CYLINDER] = _ ("cylinder"),
                                [MT_SHAPE_SPHERE] = _ ("sphere"),
                                [MT_SHAPE_CAPSULE] = _ ("capsule"),
                                [MT_SHAPE_ELLIPSOID] = _ ("ellipsoid"),
                                [MT_SHAPE_HULL] = "",
                                [MT_SHAPE_POLYHEDRON] = "" };
  const int kind = MAX (mt_text_index (mt_shape_kind_names, g_variant_get_string (parameter, NULL)),
                        MT_SHAPE_MESH);
  const guint index = mt_scene_count_parts (revision (workbench));
  g_autofree char *name = mt_scene_free_part_name (revision (workbench), names[kind]);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, NULL, kind == MT_SHAPE_MESH ? "frame %s" : "shape %s --add=%s", name,
                 mt_shape_kind_names[kind]);
  if (kind == MT_SHAPE_MESH && mt_workbench_get_active (workbench))
    mt_script_extend (script, revision (workbench), "--on=%P", active_id (workbench));

  if (!mt_workbench_run (workbench, script, NULL))
    return;

  if (kind != MT_SHAPE_MESH)
    mt_workbench_fit (workbench, TRUE);
  mt_workbench_select_from (workbench, index);
}

static void
detach (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  mt_workbench_do (workbench, "reparent %L", mt_workbench_get_selection (workbench));
}

static void
change_joint (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const GArray *selection = mt_workbench_get_selection (workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  for (guint i = 0; i < selection->len; i++) {
    const MtPartId id = g_array_index (selection, MtPartId, i);

    if (mt_part_moves (mt_scene_get_part (revision (workbench), id)))
      mt_script_add (script, revision (workbench),
                     is_named (action, "flip-joint") ? "joint %J --flip" : "joint %J --zero-here",
                     id);
  }

  mt_workbench_run (workbench, script, NULL);
}

static void
reset_colour (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  mt_workbench_set_selected (workbench, "colour", "none");
}

static void
reset_pose (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  mt_workbench_do (workbench, "pose --reset --save");
}

static void
change_pose (GSimpleAction *action, GVariant *name, gpointer workbench)
{
  mt_workbench_do (workbench,
                   is_named (action, "take-pose") ? "pose --from=%s --save" : "pose --forget=%s",
                   g_variant_get_string (name, NULL));
}

static void
change_allowed (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  MtPartId a;
  MtPartId b;

  g_variant_get (parameter, "(uu)", &a, &b);
  if (mt_scene_get_part (revision (workbench), a) && mt_scene_get_part (revision (workbench), b))
    mt_workbench_do (workbench, is_named (action, "allow") ? "allow %P %P" : "allow %P %P --remove",
                     a, b);
}

static void
copy_script (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *code = mt_python_script_write (mt_workbench_get_document (workbench), &error);

  if (code)
    gdk_clipboard_set_text (gdk_display_get_clipboard (gdk_display_get_default ()), code);
  mt_workbench_tell (workbench, "%s",
                     code ? _ ("Copied what was done so far, as Python.") : error->message);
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
  static const char *const for_any_part[] = { "delete", "duplicate", "duplicate-limb", "mirror",
                                              "select-like" };
  MtDocument *document = mt_workbench_get_document (workbench);
  const MtPart *part = mt_workbench_get_active (workbench)
                         ? mt_scene_get_part (revision (workbench), active_id (workbench))
                         : NULL;
  const MtReview *review = mt_workbench_get_review (workbench);
  const gboolean are_many = mt_workbench_get_selection (workbench)->len > 1;

  /* During a preview or a build, Undo would seem to be about that, and take back an earlier edit
   * instead. */
  const gboolean settled =
    mt_document_get_scene (document) == revision (workbench) && !mt_workbench_is_busy (workbench);

  enable (actions, "undo",
          review->is_open ? mt_review_can_step (review, -1)
                          : settled && mt_workbench_get_step_label (workbench, FALSE));
  enable (actions, "redo",
          review->is_open ? mt_review_can_step (review, 1)
                          : settled && mt_workbench_get_step_label (workbench, TRUE));
  for (gsize i = 0; i < G_N_ELEMENTS (for_any_part); i++)
    enable (actions, for_any_part[i], part != NULL);

  enable (actions, "merge", are_many);
  enable (actions, "detach", are_many || (part && !mt_part_is_root (part)));
  enable (actions, "flip-joint", part && mt_part_moves (part));
  enable (actions, "zero-joint", part && mt_scene_get_value (revision (workbench), part->id) != 0);
  enable (actions, "reset-colour", are_many || (part && part->colour.alpha > 0));
}

static void
on_lab_changed (GActionMap *actions)
{
  update_enabled (actions, g_object_get_data (G_OBJECT (actions), "workbench"));
}

GSimpleActionGroup *
mt_edit_actions_new (MtWorkbench *workbench)
{
  static const GActionEntry entries[] = {
    { .name = "undo", .activate = step },
    { .name = "redo", .activate = step },
    { .name = "copy-script", .activate = copy_script },
    { .name = "select-all", .activate = select_all },
    { .name = "select-like", .activate = select_like },
    { .name = "merge", .activate = merge },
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
  g_object_set_data (G_OBJECT (actions), "workbench", workbench);
  g_signal_connect_object (mt_workbench_get_lab (workbench), "changed", G_CALLBACK (on_lab_changed),
                           actions, G_CONNECT_SWAPPED);
  update_enabled (actions, workbench);

  return G_SIMPLE_ACTION_GROUP (actions);
}
