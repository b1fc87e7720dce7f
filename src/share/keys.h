/* What a host keeps from one run to the next: its certificate, its place and its invitations. They
 * lie in the user's state folder, which only the user can read, and not beside the assembly, which
 * may be sent to anyone. */
#pragma once

#include "base/file.h"
#include "share/invitation.h"

/* One invitation. */
typedef struct {
  char secret[MT_SECRET_LENGTH + 1];
  MtRight right;
  guint group; /* 0 for the assembly itself. */
} MtPass;

/* "To edit" or "Group 3, to watch", translated. */
char *mt_pass_describe (const MtPass *pass);

typedef struct {
  char *path; /* Of their file. */
  GTlsCertificate *certificate;
  char *address;  /* That which invitations name. */
  guint16 port;   /* 0 until it has first listened. */
  GArray *passes; /* MtPass, the oldest first. */
  guint64 stamp;
  MtFileLock lock;
} MtKeys;

/* Those of the assembly at @path, or new ones. With @to_change no other program gets them so until
 * they are freed. */
MtKeys *mt_keys_load (const char *path, gboolean to_change, GError **error);
gboolean mt_keys_save (const MtKeys *keys, GError **error);
void mt_keys_free (MtKeys *keys);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtKeys, mt_keys_free)

/* Whether their file has changed since. */
gboolean mt_keys_are_stale (const MtKeys *keys);

/* NULL if there is none. The time that it takes tells nothing of the secrets. */
const MtPass *mt_keys_find (const MtKeys *keys, const char *secret);

/* The newest of that kind, or NULL. */
const MtPass *mt_keys_find_kind (const MtKeys *keys, MtRight right, guint group);

const MtPass *mt_keys_add (MtKeys *keys, MtRight right, guint group, GError **error);
void mt_keys_withdraw (MtKeys *keys, const MtPass *pass);

MtInvitation mt_keys_get_invitation (const MtKeys *keys, const char *secret);
char *mt_keys_spell (const MtKeys *keys, const MtPass *pass);

/* Refuses if a host of that assembly is running. The lock keeps any other from starting. */
gboolean mt_keys_claim (const MtKeys *keys, MtFileLock *lock, GError **error);

/* By which hosts know this user's commands from one to the next, under that @name. */
char *mt_keys_get_own_identity (const MtInvitation *invitation, const char *name);
