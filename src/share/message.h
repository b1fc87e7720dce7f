/* What a host and its guests say to each other: a byte for the kind, and a GVariant of that kind's
 * type. docs/internals/lab.md tells their order. */
#pragma once

#include <glib.h>

/* It is raised whenever two versions would misunderstand each other. */
#define MT_LAB_PROTOCOL "mortise-lab-2"

#define MT_FRAME_TYPE "((ddd)(ddd))"
#define MT_AVATAR_TYPE "(d" MT_FRAME_TYPE "a(bb" MT_FRAME_TYPE "))"
#define MT_PRESENCE_TYPE "(m(ddd)asm((ddd)dddb)a(s" MT_FRAME_TYPE ")m" MT_AVATAR_TYPE ")"

typedef enum {
  /* From a guest. Those up to MT_MESSAGE_SYNC get an answer, and only one is under way. */
  MT_MESSAGE_COMMANDS, /* The revision that was seen, a gesture, and the commands. */
  MT_MESSAGE_CHANGE,   /* A label, and the assembly before and after. */
  MT_MESSAGE_UNDO,     /* Whether it is to redo. */
  MT_MESSAGE_PUT,      /* A file's name and size, an offset, and a chunk. */
  MT_MESSAGE_CHAT,
  MT_MESSAGE_SYNC,
  MT_MESSAGE_HELLO, /* A name, an identity, and a number for this run of the program. */
  MT_MESSAGE_FETCH, /* A file's name, and an offset. */
  MT_MESSAGE_PRESENCE,
  MT_MESSAGE_ECHO,

  /* From the host. */
  MT_MESSAGE_WELCOME, /* The guest's number and right, the title and the group. */
  MT_MESSAGE_STATE,   /* The revision, and a delta. */
  MT_MESSAGE_STEPS,   /* What the guest's Undo and Redo would take. */
  MT_MESSAGE_ANSWER,  /* An MtOutcome, the text, the JSON and the warnings. */
  MT_MESSAGE_CHUNK,   /* The file's size, or 0 if there is none; and a chunk. */
  MT_MESSAGE_PEOPLE,  /* The numbers of all; and those who have changed. */
  MT_MESSAGE_SAID,    /* A name, a colour and a line. */
  MT_MESSAGE_PING,
  MT_MESSAGE_BYE, /* Whether it is for good, and why. */

  MT_MESSAGE_NONE,
} MtMessageKind;

typedef enum {
  MT_OUTCOME_DONE,
  MT_OUTCOME_NO,
  MT_OUTCOME_REFUSED,
} MtOutcome;

typedef struct {
  MtMessageKind kind;
  GVariant *body;
} MtMessage;

/* It takes a floating @body. */
GBytes *mt_message_write (MtMessageKind kind, GVariant *body);

/* MT_MESSAGE_NONE unless the bytes are a whole message that the other end may send. */
MtMessage mt_message_read (GBytes *bytes, gboolean is_from_host);

void mt_message_clear (MtMessage *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtMessage, mt_message_clear)

/* A floating "ay" of at most @most of the bytes, from @offset on. */
GVariant *mt_message_pack_bytes (GBytes *bytes, gsize offset, gsize most);

/* The "ay" at that index. A NUL follows the bytes. */
GBytes *mt_message_get_bytes (GVariant *body, gsize index);
