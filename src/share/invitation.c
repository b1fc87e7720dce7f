#include "share/invitation.h"

#include "base/error.h"
#include "base/file.h"

#include <gnutls/gnutls.h>
#include <sys/random.h>

#define SCHEME "mortise://"
#define LARGEST_FILE 65536

const char *const mt_right_names[] = { "watch", "edit", "own", NULL };

/* Editors on Windows may save it as UTF-16. */
static char *
read_text (const char *path)
{
  g_autoptr (GBytes) bytes = mt_file_read_within (path, LARGEST_FILE, NULL);
  gsize size = 0;
  const char *text = bytes ? g_bytes_get_data (bytes, &size) : "";

  return g_str_has_prefix (text, "\xff\xfe") || g_str_has_prefix (text, "\xfe\xff")
           ? g_convert (text, (gssize) size, "UTF-8", "UTF-16", NULL, NULL, NULL)
           : g_strdup (text);
}

/* It may have a label, as "serve" prints it. */
static gboolean
is_meant (const char *text)
{
  return g_regex_match_simple ("^(\xef\xbb\xbf|[\\s<\"'])*([^<\\n]{1,60}: )?" SCHEME, text,
                               G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

char *
mt_invitation_find (const char *robot)
{
  g_autofree char *text = is_meant (robot) ? g_strdup (robot) : read_text (robot);

  return text && is_meant (text) ? g_steal_pointer (&text) : NULL;
}

gboolean
mt_invitation_parse (const char *text, MtInvitation *invitation, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (text, -1);
  g_auto (GStrv) pieces = g_strsplit_set (lower, " \t\r\n", -1);
  g_autofree char *word = g_strjoinv ("", pieces);
  g_auto (GStrv) fields = g_regex_split_simple (
    SCHEME "(?|\\[([0-9a-f:.]{2,45})\\]|([\\w.-]{1,253})):(\\d{1,5})/([0-9a-f]{64})/([0-9a-f]{64})",
    word, G_REGEX_RAW, 0);
  guint64 port;

  if (g_strv_length (fields) < 5 ||
      !g_ascii_string_to_unsigned (fields[2], 10, 1, G_MAXUINT16, &port, NULL))
    return mt_refuse (error, is_meant (text)
                               ? _ ("The invitation is cut off or mistyped. Copy all of it.")
                               : _ ("That is no invitation. One starts with “mortise://”."));

  *invitation = (MtInvitation){ .port = (guint16) port };
  g_strlcpy (invitation->address, fields[1], sizeof invitation->address);
  g_strlcpy (invitation->fingerprint, fields[3], sizeof invitation->fingerprint);
  g_strlcpy (invitation->secret, fields[4], sizeof invitation->secret);
  return TRUE;
}

char *
mt_invitation_spell (const MtInvitation *invitation)
{
  return g_strdup_printf (
    strchr (invitation->address, ':') ? SCHEME "[%s]:%u/%s/%s" : SCHEME "%s:%u/%s/%s",
    invitation->address, invitation->port, invitation->fingerprint, invitation->secret);
}

char *
mt_secret_new (void)
{
  guchar bytes[32];

  if (getentropy (bytes, sizeof bytes) != 0)
    g_error ("The system gives no random numbers.");
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, bytes, sizeof bytes);
}

gboolean
mt_secret_equal (const char *shown, const char *known)
{
  return strlen (shown) == MT_SECRET_LENGTH && gnutls_memcmp (shown, known, MT_SECRET_LENGTH) == 0;
}
