#include "share/message.h"

#include "share/delta.h"

static const char *const types[MT_MESSAGE_NONE] = {
  [MT_MESSAGE_COMMANDS] = "(ttaas)",
  [MT_MESSAGE_CHANGE] = "(sayay)",
  [MT_MESSAGE_UNDO] = "(b)",
  [MT_MESSAGE_PUT] = "(suuay)",
  [MT_MESSAGE_CHAT] = "(s)",
  [MT_MESSAGE_SYNC] = "()",
  [MT_MESSAGE_HELLO] = "(sst)",
  [MT_MESSAGE_FETCH] = "(su)",
  [MT_MESSAGE_PRESENCE] = MT_PRESENCE_TYPE,
  [MT_MESSAGE_ECHO] = "(t)",
  [MT_MESSAGE_WELCOME] = "(uysu)",
  /* NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one type is part of another. */
  [MT_MESSAGE_STATE] = "(t" MT_DELTA_TYPE ")",
  [MT_MESSAGE_STEPS] = "(msms)",
  [MT_MESSAGE_ANSWER] = "(yssas)",
  [MT_MESSAGE_CHUNK] = "(uay)",
  [MT_MESSAGE_PEOPLE] = "(aua(usuy" MT_PRESENCE_TYPE "))",
  [MT_MESSAGE_SAID] = "(sus)",
  [MT_MESSAGE_PING] = "(t)",
  [MT_MESSAGE_BYE] = "(bs)",
};

GBytes *
mt_message_write (MtMessageKind kind, GVariant *body)
{
  g_autoptr (GVariant) own = g_variant_ref_sink (body);
  const gsize size = g_variant_get_size (own);
  guchar *bytes = g_malloc (size + 1);

  g_assert (g_variant_is_of_type (own, G_VARIANT_TYPE (types[kind])));
  memcpy (bytes + 1, g_variant_get_data (own), size);
  bytes[0] = (guchar) kind;
  return g_bytes_new_take (bytes, size + 1);
}

MtMessage
mt_message_read (GBytes *bytes, gboolean is_from_host)
{
  gsize size;
  const guchar *data = g_bytes_get_data (bytes, &size);

  if (size < 2 || data[0] >= MT_MESSAGE_NONE || (data[0] >= MT_MESSAGE_WELCOME) != is_from_host)
    return (MtMessage){ .kind = MT_MESSAGE_NONE };

  g_autoptr (GBytes) aligned = g_bytes_new (data + 1, size - 1);
  g_autoptr (GVariant) body =
    g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (types[data[0]]), aligned, FALSE));

  /* In any other form, parts may overlap, and so stand for far more than was sent. */
  return g_variant_is_normal_form (body)
           ? (MtMessage){ (MtMessageKind) data[0], g_steal_pointer (&body) }
           : (MtMessage){ .kind = MT_MESSAGE_NONE };
}

void
mt_message_clear (MtMessage *message)
{
  g_clear_pointer (&message->body, g_variant_unref);
}

GVariant *
mt_message_pack_bytes (GBytes *bytes, gsize offset, gsize most)
{
  const gsize size = g_bytes_get_size (bytes);
  const gsize start = MIN (offset, size);
  g_autoptr (GBytes) piece = g_bytes_new_from_bytes (bytes, start, MIN (size - start, most));

  return g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, piece, TRUE);
}

GBytes *
mt_message_get_bytes (GVariant *body, gsize index)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (body, index);

  return g_string_free_to_bytes (
    g_string_new_len (g_variant_get_data (array), (gssize) g_variant_get_size (array)));
}
