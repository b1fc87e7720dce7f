#include "editor/files/opening.h"

#include "base/text.h"
#include "document/load.h"
#include "edit/split.h"
#include "editor/files/chooser.h"
#include "editor/files/needs-form.h"
#include "editor/files/recent.h"
#include "editor/jobs/slow-edit.h"
#include "editor/widgets/activity.h"
#include "editor/widgets/question.h"
#include "model/inclusion.h"

struct _MtOpening {
  GSimpleActionGroup parent_instance;

  GtkWindow *window;
  MtWorkbench *workbench;
  char *last_part; /* The file that was added last. */
};

G_DEFINE_FINAL_TYPE (MtOpening, mt_opening, G_TYPE_SIMPLE_ACTION_GROUP)

static guint opened_signal;

/* Files to read in the background, and what came of it. */
typedef struct {
  MtOpening *self;
  GStrv paths;
  MtLoadFlags flags;
  GStrv arguments; /* Both are NULL until the user has been asked. */
  GStrv package_paths;
  MtLoad *load;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_strfreev (reading->paths);
  g_strfreev (reading->arguments);
  g_strfreev (reading->package_paths);
  g_clear_pointer (&reading->load, mt_load_free);
  g_free (reading);
}

static MtOpenOptions
get_options (const Reading *reading)
{
  return (MtOpenOptions){ .arguments = (const char *const *) reading->arguments,
                          .package_paths = (const char *const *) reading->package_paths };
}

static void
run_load (gpointer data, const MtProgress *progress)
{
  Reading *reading = data;

  reading->load = mt_load_files_with ((const char *const *) reading->paths, reading->flags,
                                      get_options (reading), progress);
}

static void
tell_of_robot (MtWorkbench *workbench, const MtScene *scene, const MtInclusion *robot)
{
  const MtPart *part =
    mt_scene_get_part (scene, g_array_index (robot->links, MtIncludedLink, 0).part);

  while (part && mt_scene_find_inclusion (scene, part->id) == robot)
    part = mt_scene_get_part (scene, part->joint.parent);

  if (part)
    mt_workbench_tell_with_undo (workbench, _ ("“%s” is fixed to “%s”."), robot->name, part->name);
  else if (robot->links->len < mt_scene_count_parts (scene))
    mt_workbench_tell (workbench,
                       _ ("“%s” stands loose. Mate it, or drag it onto a part in the list."),
                       robot->name);
}

static void
show_added (gpointer window, MtWorkbench *workbench, MtRun *run)
{
  if (!mt_workbench_commit (workbench, run, NULL) || run->edits->len == 0)
    return;

  const guint first = mt_scene_count_parts (run->start);

  mt_workbench_fit (workbench, TRUE);

  const MtInclusion *robot =
    first < mt_scene_count_parts (run->scene)
      ? mt_scene_find_inclusion (run->scene, mt_scene_part_at (run->scene, first)->id)
      : NULL;

  if (robot && run->warnings->len == 0)
    tell_of_robot (workbench, run->scene, robot);

  /* The bodies of an assembly are first to be seen in their own colours. */
  if (mt_scene_count_parts (run->scene) - first > run->edits->len)
    mt_workbench_select (workbench, MT_NO_PART);
  else
    mt_workbench_select_from (workbench, first);
}

void
mt_opening_add_parts (MtOpening *self, const MtLoad *load)
{
  g_autofree char *report = mt_warnings_join (load->report);

  if (*report)
    mt_workbench_tell (self->workbench, "%s", report);
  if (load->additions->len == 0)
    return;

  /* That also ends any playing, which would start the job anew with every frame. */
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "page",
                                  g_variant_new_string ("part"));
  mt_slow_edit_start (self->window, self->workbench, _ ("Loading…"),
                      mt_run_new (load->additions, MT_RUN_GOES_ON), show_added);
}

/* One that is dropped among other parts is a part like them. */
static gboolean
is_cad_assembly (const Reading *reading)
{
  const MtScene *scene = mt_workbench_get_revision (reading->self->workbench);

  return reading->load->is_product &&
         !(reading->flags & MT_LOAD_SIDE_BY_SIDE && mt_scene_count_parts (scene) > 0);
}

/* A robot goes on the one selected part: on a frame, or else on the middle of its top. */
static void
aim_at_selection (const Reading *reading)
{
  MtWorkbench *workbench = reading->self->workbench;
  const MtPart *part =
    mt_workbench_get_selection (workbench)->len == 1 ? mt_workbench_get_active (workbench) : NULL;
  const MtMesh *mesh = part ? mt_part_get_shown_mesh (part) : NULL;
  MtVec3 top = mesh ? mt_box_centre (mesh->bounds) : MT_VEC3_ZERO;

  top.z = mesh ? mesh->bounds.max.z : 0;
  if (part && reading->load->robot_path && reading->load->additions->len == 1 && !reading->paths[1])
    mt_script_extend (reading->load->additions, mt_workbench_get_revision (workbench),
                      "--to=%P --at=%V", part->id, top);
}

static void start_reading (MtOpening *self, const char *const *paths, MtLoadFlags flags,
                           MtOpenOptions options);

/* Once the user has been asked, only a failure asks again. */
static gboolean
has_questions (const Reading *reading)
{
  const MtLoad *load = reading->load;

  return load->needs.arguments->len + load->needs.packages->len > 0 &&
         (!reading->arguments || load->has_failed);
}

static void
finish_load (gpointer data)
{
  const Reading *reading = data;

  if (has_questions (reading)) {
    mt_needs_form_ask (reading->self->window,
                       (MtNeedsQuestion){ (const char *const *) reading->paths, reading->flags,
                                          get_options (reading), reading->load },
                       (MtNeedsFunc) start_reading, reading->self);
    return;
  }

  if (is_cad_assembly (reading))
    mt_script_extend (reading->load->additions, NULL, "--bodies");
  aim_at_selection (reading);

  if (reading->load->scene)
    g_signal_emit (reading->self, opened_signal, 0, reading->load);
  else
    mt_opening_add_parts (reading->self, reading->load);
}

static void
start_reading (MtOpening *self, const char *const *paths, MtLoadFlags flags, MtOpenOptions options)
{
  static const MtActivityTask task = { run_load, finish_load, reading_free, NULL };
  const Reading reading = { self,
                            g_strdupv ((char **) paths),
                            flags,
                            g_strdupv ((char **) options.arguments),
                            g_strdupv ((char **) options.package_paths),
                            NULL };

  mt_activity_start (self->window, _ ("Loading…"), &task, g_memdup2 (&reading, sizeof reading));
}

void
mt_opening_open (MtOpening *self, const char *const *paths, MtLoadFlags flags)
{
  g_autofree char *invitation = *paths && !paths[1] ? mt_invitation_find (*paths) : NULL;

  if (invitation) {
    g_autofree char *text = mt_text_tidy (invitation);

    gtk_widget_activate_action (GTK_WIDGET (self->window), "lab.join", "s", text);
  }
  if (!*paths || invitation)
    return;

  g_free (self->last_part);
  self->last_part = g_strdup (*paths);
  start_reading (self, paths, flags, (MtOpenOptions){ 0 });
}

/* Runs a command that reads files. */
static void
start_edit (MtOpening *self, const char *format, ...)
{
  g_autoptr (MtScript) script = mt_script_new ();
  va_list arguments;

  va_start (arguments, format);
  mt_script_add_valist (script, mt_workbench_get_revision (self->workbench), format, arguments);
  va_end (arguments);

  mt_slow_edit_start (self->window, self->workbench, _ ("Loading…"), mt_run_new (script, 0), NULL);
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
  const MtPart *part = mt_workbench_get_active (MT_OPENING (self)->workbench);

  if (*paths && part)
    start_edit (self, "replace %P %s", part->id, *paths);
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

/* What could not be matched must not go by with a toast. */
static void
show_revised (gpointer window, MtWorkbench *workbench, MtRun *run)
{
  if (!mt_workbench_commit (workbench, run, NULL))
    return;

  g_autofree char *warnings = mt_warnings_join (run->warnings);
  g_autofree char *report = g_strchomp (g_strconcat (run->last->text->str, warnings, NULL));

  if (json_array_get_length (json_object_get_array_member (run->last->json, "unmatched")) > 0)
    mt_question_show (window, _ ("Some Changes Need a Look"), report);
  else
    mt_workbench_tell (workbench, "%s", report);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtOpening *self = data;
  g_autofree const char **paths = g_variant_get_bytestring_array (parameter, NULL);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, NULL, "reload");
  for (const char **path = paths; *path; path++)
    mt_script_extend (script, NULL, "%s", *path);

  mt_slow_edit_start (self->window, self->workbench, _ ("Loading…"), mt_run_new (script, 0),
                      show_revised);
}

static const MtInclusion *
get_selected_robot (const MtOpening *self)
{
  const MtPart *part = mt_workbench_get_active (self->workbench);

  return part ? mt_scene_find_inclusion (mt_workbench_get_revision (self->workbench), part->id)
              : NULL;
}

static void
on_newer_chosen (gpointer data, const char *const *paths)
{
  const MtOpening *self = data;
  const MtInclusion *robot = get_selected_robot (self);
  g_autoptr (MtScript) script = mt_script_new ();

  if (!*paths || !robot)
    return;

  mt_script_add (script, NULL, "update %s %s --group=%s", robot->path, *paths, robot->name);
  mt_slow_edit_start (self->window, self->workbench, _ ("Loading…"), mt_run_new (script, 0),
                      show_revised);
}

static void
update_robot (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtOpening *self = data;

  if (get_selected_robot (self))
    mt_choose_files (self->window, MT_CHOOSE_ONE_ROBOT, get_selected_robot (self)->path,
                     on_newer_chosen, self);
  else
    mt_workbench_tell (self->workbench, "%s",
                       _ ("Select a part of a robot that was added from a file."));
}

static void
refine (GSimpleAction *action, GVariant *name, gpointer self)
{
  start_edit (self, "refine %L --fineness=%s",
              mt_workbench_get_selection (MT_OPENING (self)->workbench),
              g_variant_get_string (name, NULL));
}

static void
split (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtOpening *self = data;
  const MtScene *scene = mt_workbench_get_revision (self->workbench);
  const GArray *selection = mt_workbench_get_selection (self->workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  for (guint i = 0; i < selection->len; i++)
    if (mt_part_count_bodies (mt_scene_get_part (scene, g_array_index (selection, MtPartId, i))) >
        1)
      mt_script_add (script, scene, "split %P", g_array_index (selection, MtPartId, i));

  if (script->len > 0)
    mt_slow_edit_start (self->window, self->workbench, _ ("Loading…"), mt_run_new (script, 0),
                        NULL);
  else
    mt_workbench_tell (self->workbench, "%s", _ ("Select a part of several bodies to split it."));
}

MtOpening *
mt_opening_new (GtkWindow *window, MtWorkbench *workbench)
{
  static const GActionEntry entries[] = {
    { .name = "choose", .activate = choose },
    { .name = "add", .activate = choose },
    { .name = "path", .activate = open_path, .parameter_type = "ay" },
    { .name = "sample", .activate = open_sample, .parameter_type = "s" },
    { .name = "replace", .activate = replace },
    { .name = "reload", .activate = reload, .parameter_type = "aay" },
    { .name = "update", .activate = update_robot },
    { .name = "fineness", .activate = refine, .parameter_type = "s" },
    { .name = "split", .activate = split },
  };
  MtOpening *self = g_object_new (MT_TYPE_OPENING, NULL);

  self->window = window;
  self->workbench = workbench;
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
