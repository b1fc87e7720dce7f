/* The limits of a lab. docs/reference/lab.md lists them for users. */
#pragma once

#include <glib.h>

#define MT_MAX_GUESTS 500U
#define MT_MAX_GROUPS 150U
#define MT_MAX_INVITATIONS 1000U

/* The connections that have shown no invitation yet, and what each may send and take to do so. */
#define MT_MAX_STRANGERS 128U
#define MT_MAX_GREETING_BYTES 8192U
#define MT_GREETING_SECONDS 10U

/* Of one message: from a guest who edits, from one who watches, and from the host. */
#define MT_MAX_MESSAGE_BYTES 2000000U
#define MT_MAX_SMALL_MESSAGE_BYTES 65536U
#define MT_MAX_HOST_MESSAGE_BYTES 100000000U

/* Of its XML. A change is two revisions in one message. */
#define MT_MAX_ASSEMBLY_BYTES (MT_MAX_HOST_MESSAGE_BYTES / 2)

/* From one guest, in a second; twice as many may come at once. */
#define MT_MESSAGE_RATE 500U
#define MT_CHAT_RATE 5U

#define MT_MAX_CHAT_LENGTH 500U
#define MT_KEPT_CHAT_LINES 200U

/* The parts that a guest is seen to select, and to hold. */
#define MT_MAX_SHOWN_PARTS 250U

/* Files travel in such pieces. */
#define MT_CHUNK_BYTES 262144U

/* One mesh that a guest brings, as it is packed; all of them; and those of one run, unpacked. */
#define MT_MAX_UPLOAD_BYTES 50000000U
#define MT_MAX_UPLOADS_BYTES 200000000U
#define MT_MAX_UNPACKED_UPLOADS_BYTES 400000000U

/* The commands of one edit, and how long they may run. */
#define MT_MAX_EDIT_COMMANDS 10000U
#define MT_EDIT_SECONDS 30

/* After so long without an answer, the other end has vanished. */
#define MT_SILENCE_SECONDS 10

/* A rate limit that allows bursts. All zero is a full one. */
typedef struct {
  gint64 empty_until; /* The monotonic time at which all that was taken has come back. */
} MtRateLimit;

/* Takes one of @rate a second. Returns the microseconds by which it comes too early, or 0. */
static inline gint64
mt_rate_limit_take (MtRateLimit *limit, guint rate)
{
  const gint64 now = g_get_monotonic_time ();
  const gint64 until = MAX (limit->empty_until, now) + G_TIME_SPAN_SECOND / rate;
  const gint64 early = until - now - 2 * G_TIME_SPAN_SECOND;

  if (early <= 0)
    limit->empty_until = until;
  return MAX (early, 0);
}
