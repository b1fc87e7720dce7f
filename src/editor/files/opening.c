#include "editor/files/opening.h"

#include "base/text.h"
#include "document/load.h"
#include "document/replace.h"
#include "edit/split.h"
#include "editor/files/chooser.h"
#include "editor/files/recent.h"
#include "editor/jobs/slow-edit.h"
#include "model/ids.h"

struct _MtOpening {
  GSimpleActionGroup parent_instance;

  GtkWindow *window;
  MtWorkbench *workbench;
  MtActivity *activity;
  char *last_part; /* The file that was added last. */
};

G_DEFINE_FINAL_TYPE (MtOpening, mt_opening, G_TYPE_SIMPLE_ACTION_GROUP)

static guint opened_signal;

/* Files to read in the background, and what came of it. */
typedef struct {
  MtOpening *self;
  MtScene *start;
  GStrv paths;
  MtLoadFlags flags;
  MtLoad *load;
} Reading;

static Reading *
reading_new (MtOpening *self, const char *const *paths)
{
  Reading *reading = g_new (Reading, 1);

  *reading = (Reading){
    .self = self,
    .start = mt_scene_ref (mt_workbench_get_revision (self->workbench)),
    .paths = g_strdupv ((char **) paths),
  };
  return reading;
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  mt_scene_unref (reading->start);
  g_strfreev (reading->paths);
  g_clear_pointer (&reading->load, mt_load_free);
  g_free (reading);
}

static void
run_load (gpointer data, const MtProgress *progress)
{
  Reading *reading = data;

  reading->load =
    mt_load_files (reading->start, (const char *const *) reading->paths, reading->flags, progress);
}

static void
finish_load (gpointer data)
{
  const Reading *reading = data;
  const MtLoad *load = reading->load;
  MtWorkbench *workbench = reading->self->workbench;
  const guint first = mt_scene_count_parts (mt_workbench_get_revision (workbench));
  g_autoptr (GError) error = NULL;

  if (load->assembly_path) {
    g_signal_emit (reading->self, opened_signal, 0, load);
    return;
  }

  if (mt_scene_count_parts (load->scene) > load->first_added) {
    if (!mt_workbench_commit (workbench,
                              mt_load_add_to (load, mt_workbench_get_revision (workbench), &error),
                              &error, NULL))
      return;

    mt_workbench_fit (workbench, TRUE);
    mt_workbench_select_from (workbench, first);
    g_action_group_activate_action (G_ACTION_GROUP (reading->self->window), "page",
                                    g_variant_new_string ("part"));
  }

  g_autofree char *report = mt_load_describe (load);

  if (report)
    mt_workbench_tell (workbench, "%s", report);
}

void
mt_opening_open (MtOpening *self, const char *const *paths, MtLoadFlags flags)
{
  static const MtActivityTask task = { run_load, finish_load, reading_free };

  if (!*paths)
    return;

  Reading *reading = reading_new (self, paths);

  reading->flags = flags;
  g_free (self->last_part);
  self->last_part = g_strdup (*paths);
  mt_activity_start (self->activity, _ ("Loading…"), &task, reading);
}

/* The particulars of an edit that reads files. */
typedef struct {
  GArray *parts; /* MtPartId; the active one is last. */
  GStrv paths;
  MtFineness fineness;
} Order;

static void
order_free (gpointer data)
{
  Order *order = data;

  g_array_unref (order->parts);
  g_strfreev (order->paths);
  g_free (order);
}

static MtPartId
get_active (const Order *order, const MtScene *scene, GError **error)
{
  mt_ids_keep_present (order->parts, scene);
  if (order->parts->len > 0)
    return g_array_index (order->parts, MtPartId, order->parts->len - 1);

  mt_refuse (error, _ ("The part has no shape to replace."));
  return MT_NO_PART;
}

static MtScene *
run_replace (const MtScene *scene, gpointer data, const MtProgress *progress, MtWarnings *warnings,
             GError **error)
{
  const Order *order = data;
  const MtPartId id = get_active (order, scene, error);

  return id != MT_NO_PART ? mt_replace_file (scene, id, *order->paths, warnings, error) : NULL;
}

static MtScene *
run_reload (const MtScene *scene, gpointer data, const MtProgress *progress, MtWarnings *warnings,
            GError **error)
{
  return mt_reload_files (scene, (const char *const *) ((const Order *) data)->paths, warnings,
                          error);
}

static MtScene *
run_refine (const MtScene *scene, gpointer data, const MtProgress *progress, MtWarnings *warnings,
            GError **error)
{
  const Order *order = data;

  mt_ids_keep_present (order->parts, scene);
  return mt_refine_parts (scene, order->parts,
                          (MtPartReading){ order->fineness, progress, warnings }, error);
}

static MtScene *
run_split (const MtScene *scene, gpointer order, const MtProgress *progress, MtWarnings *warnings,
           GError **error)
{
  const MtPartId id = get_active (order, scene, error);

  return id != MT_NO_PART ? mt_edit_split (scene, id, error) : NULL;
}

static void
start_edit (MtOpening *self, MtSlowEditFunc run, const char *const *paths, MtFineness fineness)
{
  Order *order = g_new (Order, 1);

  *order = (Order){ g_array_copy ((GArray *) mt_workbench_get_selection (self->workbench)),
                    g_strdupv ((char **) paths), fineness };
  mt_slow_edit_start (self->workbench, self->activity, _ ("Loading…"), run, order, order_free);
}

static const char *
get_nearby_file (MtOpening *self)
{
  const char *path = mt_document_get_path (mt_workbench_get_document (self->workbench));

  return self->last_part ? self->last_part : path;
}

/* One part lands at the origin, where its file puts it; several would hide each other there. */
static MtLoadFlags
lay_out (const char *const *paths)
{
  return *paths && paths[1] ? MT_LOAD_SIDE_BY_SIDE : 0;
}

static void
on_chosen (gpointer self, const char *const *paths)
{
  mt_opening_open (self, paths, lay_out (paths));
}

static void
on_parts_chosen (gpointer self, const char *const *paths)
{
  mt_opening_open (self, paths, lay_out (paths) | MT_LOAD_AS_PARTS);
}

static void
on_replacement_chosen (gpointer self, const char *const *paths)
{
  if (*paths)
    start_edit (self, run_replace, paths, MT_FINENESS_NORMAL);
}

static void
choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtOpening *self = data;
  const gboolean parts_only = g_str_equal (g_action_get_name (G_ACTION (action)), "add");

  mt_choose_files (self->window, parts_only ? MT_CHOOSE_PARTS : MT_CHOOSE_TO_OPEN,
                   get_nearby_file (self), parts_only ? on_parts_chosen : on_chosen, self);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  mt_opening_open (self, (const char *[]){ g_variant_get_bytestring (path), NULL }, 0);
}

static void
open_sample (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *path = mt_sample_find (g_variant_get_string (name, NULL));

  mt_opening_open (self, (const char *[]){ path, NULL }, 0);
}

static void
replace (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtOpening *self = data;
  const MtPart *part = mt_workbench_get_active (self->workbench);

  if (!part || part->shapes->len == 0)
    return;

  const MtShape *shape = &g_array_index (part->shapes, MtShape, mt_part_main_shape (part));

  mt_choose_files (self->window, MT_CHOOSE_ONE_PART,
                   shape->source && shape->path ? shape->path : get_nearby_file (self),
                   on_replacement_chosen, self);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree const char **paths = g_variant_get_bytestring_array (parameter, NULL);

  start_edit (self, run_reload, paths, MT_FINENESS_NORMAL);
}

static void
refine (GSimpleAction *action, GVariant *name, gpointer self)
{
  const int fineness = mt_text_index (mt_fineness_names, g_variant_get_string (name, NULL));

  if (fineness >= 0)
    start_edit (self, run_refine, NULL, (MtFineness) fineness);
}

static void
split (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_edit (self, run_split, NULL, MT_FINENESS_NORMAL);
}

MtOpening *
mt_opening_new (GtkWindow *window, MtWorkbench *workbench, MtActivity *activity)
{
  static const GActionEntry entries[] = {
    { .name = "choose", .activate = choose },
    { .name = "add", .activate = choose },
    { .name = "path", .activate = open_path, .parameter_type = "ay" },
    { .name = "sample", .activate = open_sample, .parameter_type = "s" },
    { .name = "replace", .activate = replace },
    { .name = "reload", .activate = reload, .parameter_type = "aay" },
    { .name = "fineness", .activate = refine, .parameter_type = "s" },
    { .name = "split", .activate = split },
  };
  MtOpening *self = g_object_new (MT_TYPE_OPENING, NULL);

  self->window = window;
  self->workbench = workbench;
  self->activity = activity;
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);

  return self;
}

static void
mt_opening_finalize (GObject *object)
{
  g_free (MT_OPENING (object)->last_part);

  G_OBJECT_CLASS (mt_opening_parent_class)->finalize (object);
}

static void
mt_opening_class_init (MtOpeningClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_opening_finalize;

  opened_signal = g_signal_new ("opened", MT_TYPE_OPENING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
mt_opening_init (MtOpening *self)
{
}
