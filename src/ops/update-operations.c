/* The operations that take in revised part files. */
#include "base/file.h"
#include "document/update.h"
#include "formats/mesh-files.h"
#include "ops/call.h"
#include "ops/describe.h"
#include "ops/groups.h"

#define REVISION_KEYS                                                                              \
  "`changed`, `moved`, `added`, `removed`, `joints` and `unmatched`: lists of names"

/* It starts with what opening the assembly has changed already. */
static MtRevision *
begin_revision (const MtCall *call)
{
  const MtRevision *opened = mt_scene_get_revision (call->scene);
  MtRevision *revision = mt_revision_new ();

  for (int kind = 0; opened && kind < MT_REVISED_N_KINDS; kind++)
    for (guint i = 0; i < opened->names[kind]->len; i++)
      mt_revision_add (revision, (MtRevisedKind) kind, opened->names[kind]->pdata[i]);

  return revision;
}

static MtPartReading
get_reading (const MtCall *call)
{
  return (MtPartReading){ .progress = &call->progress, .warnings = call->warnings };
}

static void
say_revision (MtCall *call, const MtRevision *revision)
{
  g_autofree char *summary = mt_revision_summarise (revision);
  g_autoptr (MtWarnings) lines = mt_warnings_new ();

  if (summary)
    mt_call_say (call, _ ("Updated (%s)."), summary);
  else
    mt_call_say (call, "%s", _ ("No body has changed."));

  mt_revision_describe (revision, lines);
  for (guint i = 0; i < lines->len; i++)
    mt_call_say (call, "%s", (const char *) lines->pdata[i]);
  for (int kind = 0; kind < MT_REVISED_N_KINDS; kind++)
    json_object_set_array_member (call->json, mt_revised_kind_names[kind],
                                  mt_json_texts (revision->names[kind]));
}

static gboolean
run_reload (MtCall *call, GError **error)
{
  g_autoptr (GPtrArray) used = mt_scene_list_files (call->scene);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (MtRevision) revision = begin_revision (call);
  const guint count = mt_call_count (call, "FILE");
  guint n_used = 0;

  for (guint i = 0; i < (count > 0 ? count : used->len); i++) {
    g_ptr_array_add (
      paths, mt_path_absolute (count > 0 ? mt_call_text_at (call, "FILE", i) : used->pdata[i]));
    n_used += !mt_scene_check_not_a_source (call->scene, paths->pdata[i], NULL);
  }

  if (count > 0 && n_used == 0)
    return mt_fail_at (error, paths->pdata[0], 0, _ ("No part uses this file."));
  if (!mt_call_edit (call,
                     mt_update_files (call->scene, paths, get_reading (call), revision, error)))
    return FALSE;

  json_object_set_array_member (call->json, "files", mt_json_texts (paths));
  say_revision (call, revision);
  return TRUE;
}

/* Those that came from @old_path take @path. With NULL, each reads its own file again if that is
 * still there. Counts them in *@count. */
static gboolean
update_inclusions (MtCall *call, const char *old_path, const char *path, MtRevision *revision,
                   guint *count, GError **error)
{
  g_autoptr (MtScene) before = mt_scene_ref (call->scene);
  g_autoptr (GPtrArray) inclusions = mt_scene_list_inclusions (before);
  const MtRobotReading reading = { .progress = &call->progress,
                                   .warnings = call->warnings,
                                   .options = mt_call_get_open_options (call) };

  for (guint i = 0; i < inclusions->len; i++) {
    const MtInclusion *old = inclusions->pdata[i];

    if ((old_path && !g_str_equal (old->path, old_path) &&
         !mt_file_is_same (old->path, old_path)) ||
        (mt_call_has (call, "group") && !g_str_equal (old->name, mt_call_text (call, "group"))))
      continue;

    ++*count;
    if (!path && !g_file_test (old->path, G_FILE_TEST_EXISTS))
      mt_warn_at (call->warnings, old->path, 0, _ ("The file is gone, so “%s” stays as it is."),
                  old->name);
    else if (!mt_call_edit (call, mt_update_inclusion (call->scene, old, path ? path : old->path,
                                                       reading, revision, error)))
      return FALSE;
  }

  return TRUE;
}

/* Meshes come first: an included robot brings its own as they are now. */
static gboolean
update (MtCall *call, MtRevision *revision, GError **error)
{
  g_autoptr (GPtrArray) used = mt_scene_list_files (call->scene);
  const gboolean has_files = mt_call_has (call, "OLD");
  g_autofree char *old_path = has_files ? mt_path_absolute (mt_call_text (call, "OLD")) : NULL;
  g_autofree char *path = has_files ? mt_path_absolute (mt_call_text (call, "NEW")) : NULL;
  guint count = 0;

  if ((!has_files && !mt_call_has (call, "group") &&
       !mt_call_edit (call,
                      mt_update_files (call->scene, used, get_reading (call), revision, error))) ||
      !update_inclusions (call, old_path, path, revision, &count, error))
    return FALSE;

  return count > 0 || (mt_call_check_absent (call, "group arg package-path",
                                             _ ("It matches no robot that was included."), error) &&
                       (!has_files ||
                        mt_call_edit (call, mt_update_file (call->scene, old_path, path,
                                                            get_reading (call), revision, error))));
}

static gboolean
run_update (MtCall *call, GError **error)
{
  g_autoptr (MtRevision) revision = begin_revision (call);

  if (mt_call_count_given (call, "OLD NEW") == 1)
    return mt_refuse (error, _ ("Give both OLD and NEW, or neither."));
  if (!update (call, revision, error))
    return FALSE;

  say_revision (call, revision);
  return TRUE;
}

const MtOperation mt_update_operations[] = {
  {
    .name = "update",
    .summary =
      N_ ("Take in revised parts and included robots, or the file NEW for OLD; your edits stay"),
    .label = N_ ("Update"),
    .example = "arm.xml arm-v1.step arm-v2.step",
    .keys = REVISION_KEYS,
    MT_PARAMETERS (
      MT_ARGUMENT ("OLD", INPUT, 0), MT_ARGUMENT ("NEW", INPUT, 0),
      MT_OPTION ("group", TEXT, N_ ("Only the included robot of this name"), .form = "NAME"),
      MT_OPENING_PARAMETERS, ),
    .opens_another = TRUE,
    .run = run_update,
    .rereads_files = TRUE,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  {
    .name = "reload",
    .summary = N_ ("Read part files again, as “update” does; by default all of them"),
    .label = N_ ("Reload"),
    .example = "arm.xml j4.stl",
    .keys = "`files`; " REVISION_KEYS,
    MT_PARAMETERS (MT_ARGUMENT ("FILE", INPUT, MT_REPEATED), ),
    .run = run_reload,
    .rereads_files = TRUE,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  { 0 },
};
