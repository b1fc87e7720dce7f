#include "share/request.h"

#include "base/file.h"
#include "formats/borrowed-files.h"
#include "formats/xml/assembly.h"
#include "formats/xml/merge.h"
#include "model/exercise.h"
#include "share/limits.h"
#include "share/travelling.h"

#define LONGEST_LABEL 80

/* In millimetres: more than a file's rounding moves a part. */
#define STILL 1e-4

void
mt_request_free (MtRequest *request)
{
  mt_message_clear (&request->message);
  g_free (request->person);
  g_free (request->name);
  g_clear_pointer (&request->seen, mt_scene_unref);
  g_clear_pointer (&request->holders, g_hash_table_unref);
  mt_lab_answer_clear (&request->answer);
  g_free (request->labels[0]);
  g_free (request->labels[1]);
  g_free (request);
}

/* A part that has been read again is another object, so it is compared as it is saved. */
static gboolean
is_saved_alike (const MtRoomDraft *draft, const MtPart *old, const MtScene *after)
{
  g_autoptr (xmlDoc) first = mt_assembly_to_document (draft->scene, draft->path);
  g_autoptr (xmlDoc) second = mt_assembly_to_document (after, draft->path);

  return mt_xml_have_same (first, second, "part", old->name) &&
         (mt_part_is_root (old) || mt_xml_have_same (first, second, "joint", old->joint.name));
}

static gboolean
is_untouched (const MtRoomDraft *draft, const MtPart *old, const MtScene *after)
{
  const MtPart *part = mt_scene_find_part (after, old->name, NULL);

  if (!part)
    return FALSE;

  const MtTransform frames[] = { mt_scene_get_frame (draft->scene, old->id),
                                 mt_scene_get_frame (after, part->id) };

  return mt_transform_is_near (&frames[0], &frames[1], STILL) &&
         (part == old || is_saved_alike (draft, old, after));
}

static gboolean
refuse_held (const MtRequest *request, const char *part, GError **error)
{
  return mt_refuse (error, _ ("%s is holding “%s”."),
                    (const char *) g_hash_table_lookup (request->holders, part), part);
}

/* What is joined to a held part would be carried off with it. */
static gboolean
check_holds (const MtRequest *request, const MtRoomDraft *draft, const MtScene *after,
             GError **error)
{
  const MtScene *before = draft->scene;

  if (g_hash_table_size (request->holders) == 0)
    return TRUE;

  for (guint i = 0; i < mt_scene_count_parts (before); i++) {
    const MtPart *old = mt_scene_part_at (before, i);

    if (g_hash_table_contains (request->holders, old->name) && !is_untouched (draft, old, after))
      return refuse_held (request, old->name, error);
  }

  for (guint i = 0; i < mt_scene_count_parts (after); i++) {
    const MtPart *part = mt_scene_part_at (after, i);
    const MtPart *old = mt_scene_get_part (before, part->id);
    const char *parent = mt_scene_name_parent (after, part);

    if (g_hash_table_contains (request->holders, parent) &&
        !(old && g_str_equal (parent, mt_scene_name_parent (before, old))))
      return refuse_held (request, parent, error);
  }

  return TRUE;
}

/* With no label, it is only an attempt that is kept. */
static gboolean
commit (const MtRequest *request, MtRoomDraft *draft, MtStep step, GError **error)
{
  if (!check_holds (request, draft, step.after, error))
    return FALSE;

  step.person = request->person;
  step.before = draft->scene;
  if (step.kind != MT_STEP_EDIT)
    mt_steps_forget (draft->steps, request->person, step.kind == MT_STEP_REDO);
  if (step.label)
    mt_steps_add (draft->steps, step);
  return mt_scene_advance (&draft->scene, mt_scene_ref (step.after));
}

static gboolean
run_commands (MtRequest *request, MtRoomDraft *draft, GError **error)
{
  g_autoptr (MtScript) script = mt_script_new ();
  g_autoptr (GVariantIter) list = NULL;
  guint64 gesture;
  GStrv words;

  g_variant_get (request->message.body, "(ttaas)", NULL, &gesture, &list);
  if (g_variant_iter_n_children (list) > MT_MAX_EDIT_COMMANDS)
    return mt_refuse (error, _ ("There are more commands than the limit of %u."),
                      MT_MAX_EDIT_COMMANDS);
  while (g_variant_iter_next (list, "^as", &words))
    g_ptr_array_add (script, words);

  MtLabCommands commands = { script,
                             request->seen,
                             request->name,
                             draft->cancellable,
                             mt_scene_ref (draft->scene),
                             .answer = &request->answer };
  const gboolean ran = draft->run (&commands, error);
  g_autoptr (MtScene) after = commands.scene;

  return ran &&
         commit (request, draft,
                 (MtStep){ .label = commands.label, .gesture = gesture, .after = after }, error);
}

/* The number of a line in it would mean nothing to anyone. */
static MtScene *
read_merged (const MtRoomDraft *draft, xmlDoc *merged, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (MtCancelScope) scope =
    mt_progress_enter (&(MtProgress){ .cancellable = draft->cancellable });
  MtScene *scene = mt_stock_read (draft->stock, draft->path, merged, draft->scene, NULL, &cause);
  const char *place = cause && g_str_has_prefix (cause->message, draft->path)
                        ? cause->message + strlen (draft->path)
                        : NULL;

  if (cause)
    mt_refuse (error, "%s", place ? place + strspn (place, ": 0123456789") : cause->message);
  return scene;
}

/* The assembly before the change, or after it, with the host's paths. */
static xmlDoc *
parse_revision (const MtRequest *request, const MtRoomDraft *draft, xmlDoc *now, gsize index,
                GError **error)
{
  g_autoptr (GBytes) bytes = mt_message_get_bytes (request->message.body, index);
  g_autoptr (xmlDoc) document = request->is_owner
                                  ? mt_xml_parse (draft->path, bytes, MT_XML_STRICT, error)
                                  : mt_travelling_parse (bytes, error);

  if (mt_xml_find_child (xmlDocGetRootElement (document), "exercise")) {
    mt_refuse (error, _ ("An exercise cannot be set or changed in a lab."));
    return NULL;
  }

  return document && (request->is_owner ||
                      mt_stock_name_by_path (draft->stock, document, now, draft->path, error))
           ? g_steal_pointer (&document)
           : NULL;
}

static gboolean
merge_change (const MtRequest *request, MtRoomDraft *draft, GError **error)
{
  const char *label;

  g_variant_get_child (request->message.body, 0, "&s", &label);
  if (mt_scene_get_goal (draft->scene))
    return mt_refuse (error, _ ("In an exercise, parts are only moved and joined."));

  g_autoptr (xmlDoc) now = mt_assembly_to_document (draft->scene, draft->path);
  g_autoptr (xmlDoc) before = parse_revision (request, draft, now, 1, error);
  g_autoptr (xmlDoc) after = before ? parse_revision (request, draft, now, 2, error) : NULL;

  if (!after || (!request->is_owner && !mt_travelling_check_foreign (after, now, error)) ||
      !mt_xml_merge (now, before, after, error))
    return FALSE;

  g_autoptr (MtScene) scene = read_merged (draft, now, error);

  return scene &&
         commit (request, draft,
                 (MtStep){ .label = strlen (label) <= LONGEST_LABEL ? label : "", .after = scene },
                 error);
}

/* A step that cannot be taken back is forgotten, or it would bar the way to the earlier ones. */
static gboolean
take_back (const MtRequest *request, MtRoomDraft *draft, GError **error)
{
  gboolean is_redo;

  g_variant_get (request->message.body, "(b)", &is_redo);

  g_autofree char *label = g_strdup (mt_steps_get_label (draft->steps, request->person, is_redo));

  if (!label)
    return mt_refuse (error,
                      is_redo ? _ ("You have nothing to redo.") : _ ("You have nothing to undo."));

  g_autoptr (xmlDoc) now = mt_assembly_to_document (draft->scene, draft->path);
  g_autoptr (MtScene) scene =
    mt_steps_reverse (draft->steps, request->person, is_redo, now, draft->path, error)
      ? read_merged (draft, now, error)
      : NULL;

  if (scene)
    return commit (
      request, draft,
      (MtStep){ .kind = is_redo ? MT_STEP_REDO : MT_STEP_UNDO, .label = label, .after = scene },
      error);
  if (g_cancellable_is_cancelled (draft->cancellable))
    return FALSE;

  mt_steps_forget (draft->steps, request->person, is_redo);
  g_prefix_error (error, "%s ", _ ("That would take back someone else’s work too, so it stays."));
  return FALSE;
}

static gboolean
receive (const MtRequest *request, const MtRoomDraft *draft, GError **error)
{
  g_autofree char *folder = mt_path_with_extension (draft->path, MT_KEPT_FILES_EXTENSION);
  g_autoptr (GBytes) bytes = mt_message_get_bytes (request->message.body, 3);
  const char *name;

  g_variant_get_child (request->message.body, 0, "&s", &name);
  return (request->is_owner || mt_stock_make_room (draft->stock, bytes, error)) &&
         mt_stock_receive (draft->stock, name, bytes, folder, error);
}

void
mt_request_apply (MtRequest *request, MtRoomDraft *draft)
{
  g_autoptr (GError) error = NULL;

  mt_lab_answer_clear (&request->answer);
  if (request->message.kind == MT_MESSAGE_COMMANDS)
    run_commands (request, draft, &error);
  else if (request->message.kind == MT_MESSAGE_CHANGE)
    merge_change (request, draft, &error);
  else if (request->message.kind == MT_MESSAGE_UNDO)
    take_back (request, draft, &error);
  else if (request->message.kind == MT_MESSAGE_PUT)
    receive (request, draft, &error);

  if (error)
    mt_lab_answer_refuse (&request->answer, error->message);
}
