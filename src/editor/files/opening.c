#include "editor/files/opening.h"

#include "document/load.h"
#include "document/replace.h"
#include "editor/files/chooser.h"
#include "editor/files/recent.h"

struct _MtOpening {
  GSimpleActionGroup parent_instance;

  GtkWindow *window;
  MtWorkbench *workbench;
  MtActivity *activity;
  guint openings;  /* Of assemblies, so far. */
  char *last_part; /* The file that was added last. */
};

G_DEFINE_FINAL_TYPE (MtOpening, mt_opening, G_TYPE_SIMPLE_ACTION_GROUP)

static guint opened_signal;

/* Files to read in the background, and what came of it. */
typedef struct {
  MtOpening *self;
  guint openings;
  MtScene *start;
  GStrv paths;

  gboolean side_by_side;
  MtLoad *load;

  MtPartId replaced; /* MT_NO_PART to read @paths anew for all parts. */
  MtScene *edited;
  MtWarnings *warnings;
  GError *error;
} Reading;

static Reading *
reading_new (MtOpening *self, const char *const *paths)
{
  Reading *reading = g_new (Reading, 1);

  *reading = (Reading){
    .self = self,
    .openings = self->openings,
    .start = mt_scene_ref (mt_workbench_get_revision (self->workbench)),
    .paths = g_strdupv ((char **) paths),
    .warnings = mt_warnings_new (),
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
  g_clear_pointer (&reading->edited, mt_scene_unref);
  g_ptr_array_unref (reading->warnings);
  g_clear_error (&reading->error);
  g_free (reading);
}

static void
run_load (gpointer data, const MtProgress *progress)
{
  Reading *reading = data;

  reading->load = mt_load_files (reading->start, (const char *const *) reading->paths,
                                 reading->side_by_side, progress);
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
    reading->self->openings++;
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
mt_opening_open (MtOpening *self, const char *const *paths, gboolean side_by_side)
{
  static const MtChore chore = { run_load, finish_load, reading_free };

  if (!*paths)
    return;

  Reading *reading = reading_new (self, paths);

  reading->side_by_side = side_by_side;
  g_free (self->last_part);
  self->last_part = g_strdup (*paths);
  mt_activity_start (self->activity, _ ("Loading…"), &chore, reading);
}

static void start_replacing (MtOpening *self, MtPartId id, const char *const *paths);

static void
run_replace (gpointer data, const MtProgress *progress)
{
  Reading *reading = data;

  if (reading->replaced != MT_NO_PART)
    reading->edited = mt_replace_file (reading->start, reading->replaced, *reading->paths,
                                       reading->warnings, &reading->error);
  else
    reading->edited = mt_reload_files (reading->start, (const char *const *) reading->paths,
                                       reading->warnings, &reading->error);

  if (reading->edited)
    mt_load_prepare (reading->edited, progress);
}

static void
finish_replace (gpointer data)
{
  Reading *reading = data;
  MtWorkbench *workbench = reading->self->workbench;

  /* The part was one of another assembly. */
  if (reading->openings != reading->self->openings)
    return;

  /* The result would undo whatever was edited in the meantime. */
  if (reading->start != mt_workbench_get_revision (workbench)) {
    start_replacing (reading->self, reading->replaced, (const char *const *) reading->paths);
    return;
  }

  if (!mt_workbench_commit (workbench, g_steal_pointer (&reading->edited), &reading->error, NULL))
    return;

  g_ptr_array_add (reading->warnings, NULL);

  g_autofree char *report = g_strjoinv ("\n", (char **) reading->warnings->pdata);

  if (*report)
    mt_workbench_tell (workbench, "%s", report);
}

static void
start_replacing (MtOpening *self, MtPartId id, const char *const *paths)
{
  static const MtChore chore = { run_replace, finish_replace, reading_free };
  Reading *reading = reading_new (self, paths);

  reading->replaced = id;
  mt_activity_start (self->activity, _ ("Loading…"), &chore, reading);
}

static const char *
get_nearby_file (MtOpening *self)
{
  const char *path = mt_document_get_path (mt_workbench_get_document (self->workbench));

  return self->last_part ? self->last_part : path;
}

/* One part lands at the origin, where its file puts it; several would hide each other there. */
static void
on_chosen (gpointer self, const char *const *paths)
{
  mt_opening_open (self, paths, *paths && paths[1]);
}

static void
on_replacement_chosen (gpointer owner, const char *const *paths)
{
  MtOpening *self = owner;
  const MtPart *part = mt_workbench_get_active (self->workbench);

  if (part && *paths)
    start_replacing (self, part->id, paths);
}

static void
choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtOpening *self = data;
  const gboolean parts_only = g_str_equal (g_action_get_name (G_ACTION (action)), "add");

  mt_choose_files (self->window, parts_only ? MT_CHOOSE_PARTS : MT_CHOOSE_TO_OPEN,
                   get_nearby_file (self), on_chosen, self);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  mt_opening_open (self, (const char *[]){ g_variant_get_bytestring (path), NULL }, FALSE);
}

static void
open_sample (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *path = mt_sample_find (g_variant_get_string (name, NULL));

  mt_opening_open (self, (const char *[]){ path, NULL }, FALSE);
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

  start_replacing (self, MT_NO_PART, paths);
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
