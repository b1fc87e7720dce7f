/* The word that lets someone into a lab: mortise://ADDRESS:PORT/FINGERPRINT/SECRET. */
#pragma once

#include <gio/gio.h>

/* Both are 256 bits in hexadecimal. */
#define MT_SECRET_LENGTH 64

typedef struct {
  char address[256]; /* A name or a number, with no brackets. */
  guint16 port;
  char fingerprint[MT_SECRET_LENGTH + 1]; /* The SHA-256 of the host's certificate. */
  char secret[MT_SECRET_LENGTH + 1];
} MtInvitation;

typedef enum {
  MT_RIGHT_WATCH,
  MT_RIGHT_EDIT,
  MT_RIGHT_OWN, /* The host's own editor, which shares its files. */
} MtRight;

extern const char *const mt_right_names[];

/* If @robot is meant as an invitation, or is a file that holds one, returns that text; or else
 * NULL. */
char *mt_invitation_find (const char *robot);

/* It may have been wrapped, or stand in quotes or angle brackets. The error does not repeat it. */
gboolean mt_invitation_parse (const char *text, MtInvitation *invitation, GError **error);

char *mt_invitation_spell (const MtInvitation *invitation);

/* From the system's source of randomness. */
char *mt_secret_new (void);

/* The time that it takes tells nothing of @known. */
gboolean mt_secret_equal (const char *shown, const char *known);
