#include "fuzz/lab.h"

#include "base/gzip.h"
#include "formats/mesh-files.h"
#include "formats/packed-mesh.h"
#include "geometry/bodies.h"
#include "geometry/inventory.h"
#include "geometry/shading.h"
#include "ops/lab-calls.h"
#include "share/delta.h"
#include "share/travelling.h"
#include "share/uploads.h"

#define ASSEMBLY                                                                                   \
  "<assembly version='1'>\n<part name='a'><box size='9 9 9'/></part>\n<part name='b'/>\n"          \
  "<joint name='j' type='revolute' parent='a' child='b'/>\n</assembly>"

static void
hear (GBytes *bytes, GBytes *text)
{
  g_auto (MtMessage) message = mt_message_read (bytes, TRUE);
  g_autoptr (MtLabView) view = mt_lab_view_new (NULL);

  mt_lab_view_hear (view, &message);
  if (message.kind == MT_MESSAGE_ANSWER) {
    MtLabAnswer answer = mt_lab_answer_read (message.body);

    mt_lab_answer_clear (&answer);
  } else if (message.kind == MT_MESSAGE_STATE) {
    g_autoptr (GVariant) delta = g_variant_get_child_value (message.body, 1);
    g_autoptr (GBytes) made = mt_delta_apply (text, delta);

    xmlFreeDoc (made ? mt_travelling_parse (made, NULL) : NULL);
  }
}

/* A refusal changes nothing, and no request makes the assembly name a file outside its folder. */
static void
apply (const MtMessage *message, GBytes *text)
{
  g_autofree char *path = mt_path_absolute ("lab.xml");
  g_autofree char *missing = mt_path_absolute ("missing.");
  g_autoptr (MtStock) stock = mt_stock_new ();
  g_autoptr (xmlDoc) document = mt_travelling_parse (text, NULL);
  g_autoptr (MtScene) scene = mt_stock_read (stock, path, document, NULL, NULL, NULL);
  g_autoptr (MtSteps) steps = mt_steps_new (NULL);
  MtRoomDraft draft = { path, stock, mt_lab_run_commands, NULL, mt_scene_ref (scene), steps };
  MtRequest *request = g_new (MtRequest, 1);

  *request = (MtRequest){ .message = { message->kind, g_variant_ref (message->body) },
                          .person = g_strdup ("person"),
                          .name = g_strdup ("name"),
                          .seen = mt_scene_ref (scene),
                          .holders = g_hash_table_new (g_str_hash, g_str_equal) };
  mt_request_apply (request, &draft);

  g_autoptr (MtScene) after = draft.scene;
  g_autoptr (GPtrArray) files = mt_scene_list_files (after);

  g_assert_true (after == scene || request->answer.outcome != MT_OUTCOME_REFUSED);
  for (guint i = 0; i < files->len; i++)
    g_assert_true (g_str_has_prefix (files->pdata[i], missing));
  g_bytes_unref (mt_lab_answer_write (&request->answer));
  mt_request_free (request);
}

void
mt_fuzz_message (GBytes *bytes)
{
  g_autoptr (GBytes) text = g_bytes_new_static (ASSEMBLY, strlen (ASSEMBLY));
  g_auto (MtMessage) message = mt_message_read (bytes, FALSE);

  hear (bytes, text);
  if (message.kind <= MT_MESSAGE_UNDO) {
    apply (&message, text);
  } else if (message.kind == MT_MESSAGE_PRESENCE) {
    g_auto (MtPresence) presence = mt_presence_unpack (message.body);

    g_bytes_unref (mt_message_write (MT_MESSAGE_PRESENCE, mt_presence_pack (&presence)));
  } else if (message.kind == MT_MESSAGE_PUT) {
    g_autoptr (GVariant) whole = NULL;
    MtUpload upload = { 0 };
    gsize total = 0;

    mt_upload_take (&upload, message.body, &total, &whole, NULL);
    mt_upload_clear (&upload, &total);
    g_assert_true (whole || total == 0);
  }
}

void
mt_fuzz_packed_mesh (GBytes *bytes)
{
  g_autoptr (GBytes) packed = mt_gzip_pack (bytes);
  g_autoptr (GBytes) whole = g_string_free_to_bytes (
    g_string_append_len (g_string_new ("MtMesh1\n"), g_bytes_get_data (packed, NULL),
                         (gssize) g_bytes_get_size (packed)));
  g_auto (MtPartFile) file = { 0 };

  if (!mt_packed_mesh_read ("input", whole, &file, NULL))
    return;

  g_assert_nonnull (mt_mesh_get_bodies (file.mesh));
  g_assert_nonnull (mt_mesh_get_shading (file.mesh));
  g_array_unref (mt_mesh_take_inventory (file.mesh, TRUE));
  g_bytes_unref (mt_packed_mesh_write (&file, "input", NULL));
}
