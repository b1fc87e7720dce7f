#include "editor/actions/view-actions.h"

#include "model/ids.h"

static MtView *
view_of (gpointer viewport)
{
  return mt_workbench_get_view (mt_panel_get_workbench (viewport));
}

static const MtScene *
scene_of (gpointer viewport)
{
  return mt_workbench_get_scene (mt_panel_get_workbench (viewport));
}

static void
notify (gpointer viewport)
{
  mt_workbench_notify (mt_panel_get_workbench (viewport));
}

static void
fit (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  mt_viewport_fit (viewport, FALSE);
}

static void
home (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  mt_viewport_look_from (viewport, MT_VEC3_ZERO);
  mt_viewport_fit (viewport, TRUE);
}

/* "x", "-x", "y" and so on. */
static void
look_from (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  const char *side = g_variant_get_string (parameter, NULL);
  const gboolean behind = *side == '-';

  mt_viewport_look_from (viewport,
                         mt_vec3_scale (mt_vec3_unit (side[behind] - 'x'), behind ? -1 : 1));
}

static void
step_mate_kind (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  mt_viewport_step_mate_kind (viewport);
}

static void
hide (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  MtView *view = view_of (viewport);

  for (guint i = 0; i < view->selected->len; i++)
    mt_ids_add (view->hidden, g_array_index (view->selected, MtPartId, i));

  mt_workbench_select (mt_panel_get_workbench (viewport), MT_NO_PART);
}

static void
isolate (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  MtView *view = view_of (viewport);

  g_array_set_size (view->hidden, 0);
  for (guint i = 0; view->selected->len > 0 && i < mt_scene_count_parts (scene_of (viewport)); i++)
    if (!mt_ids_contain (view->selected, mt_scene_part_at (scene_of (viewport), i)->id))
      mt_ids_add (view->hidden, mt_scene_part_at (scene_of (viewport), i)->id);

  notify (viewport);
}

static void
show_all (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  g_array_set_size (view_of (viewport)->hidden, 0);
  g_array_set_size (view_of (viewport)->see_through, 0);
  notify (viewport);
}

static void
show_parts (GSimpleAction *action, GVariant *ids, gpointer viewport)
{
  gsize count;
  const MtPartId *all = g_variant_get_fixed_array (ids, &count, sizeof (MtPartId));

  for (gsize i = 0; i < count; i++)
    mt_ids_remove (view_of (viewport)->hidden, all[i]);
  notify (viewport);
}

/* Toggles the selected parts, or all if none is selected; the first of them decides which way. */
static void
see_through (GSimpleAction *action, GVariant *parameter, gpointer viewport)
{
  MtView *view = view_of (viewport);
  const MtScene *scene = scene_of (viewport);
  int wanted = -1;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;

    if (view->selected->len > 0 && !mt_ids_contain (view->selected, id))
      continue;
    if (wanted < 0)
      wanted = !mt_ids_contain (view->see_through, id);

    if (wanted)
      mt_ids_add (view->see_through, id);
    else
      mt_ids_remove (view->see_through, id);
  }

  notify (viewport);
}

static void
set_flag (GSimpleAction *action, GVariant *state, gpointer viewport)
{
  MtView *view = view_of (viewport);
  const char *name = g_action_get_name (G_ACTION (action));

  if (g_str_equal (name, "bounds"))
    view->show_bounds = g_variant_get_boolean (state);
  if (g_str_equal (name, "joints"))
    view->show_joints = g_variant_get_boolean (state);
  if (g_str_equal (name, "frames"))
    view->show_frames = g_variant_get_boolean (state);

  if (g_str_equal (name, "solid"))
    mt_workbench_get_recorder (mt_panel_get_workbench (viewport))->is_solid =
      g_variant_get_boolean (state);

  g_simple_action_set_state (action, state);
  notify (viewport);
}

GSimpleActionGroup *
mt_view_actions_new (MtViewport *viewport, GSettings *settings)
{
  static const char *const remembered[] = { "snap", "part-axes", "orthographic" };
  static const GActionEntry entries[] = {
    { .name = "fit", .activate = fit },
    { .name = "home", .activate = home },
    { .name = "from", .activate = look_from, .parameter_type = "s" },
    { .name = "next-mate-kind", .activate = step_mate_kind },
    { .name = "hide", .activate = hide },
    { .name = "isolate", .activate = isolate },
    { .name = "show-all", .activate = show_all },
    { .name = "show-parts", .activate = show_parts, .parameter_type = "au" },
    { .name = "see-through", .activate = see_through },
    { .name = "bounds", .state = "false", .change_state = set_flag },
    { .name = "joints", .state = "false", .change_state = set_flag },
    { .name = "frames", .state = "false", .change_state = set_flag },
    { .name = "solid", .state = "false", .change_state = set_flag },
  };
  GActionMap *actions = G_ACTION_MAP (g_simple_action_group_new ());

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), viewport);

  for (gsize i = 0; i < G_N_ELEMENTS (remembered); i++) {
    g_autoptr (GAction) action = g_settings_create_action (settings, remembered[i]);

    g_action_map_add_action (actions, action);
    g_settings_bind (settings, remembered[i], viewport, remembered[i], G_SETTINGS_BIND_GET);
  }

  return G_SIMPLE_ACTION_GROUP (actions);
}
