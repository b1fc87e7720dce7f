#include "share/meter.h"

/* After so many bytes, others have their turn. */
#define TURN_BYTES 16384

/* The longest header of a frame. */
#define HEADER_BYTES 14

struct _MtMeter {
  GFilterInputStream parent_instance;

  gsize limit;
  gsize owed;
  gsize in_turn;
};

static void init_pollable (GPollableInputStreamInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MtMeter, mt_meter, G_TYPE_FILTER_INPUT_STREAM,
                               G_IMPLEMENT_INTERFACE (G_TYPE_POLLABLE_INPUT_STREAM, init_pollable))

static GPollableInputStream *
get_base (gpointer self)
{
  return G_POLLABLE_INPUT_STREAM (G_FILTER_INPUT_STREAM (self)->base_stream);
}

static gssize
read_nonblocking (GPollableInputStream *stream, void *buffer, gsize count, GError **error)
{
  MtMeter *self = MT_METER (stream);
  gssize length = -1;

  if (self->in_turn >= TURN_BYTES)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK, "");
  else if (self->owed > self->limit + 2 * (gsize) TURN_BYTES)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, "");
  else
    length = g_pollable_input_stream_read_nonblocking (get_base (self), buffer,
                                                       MIN (count, TURN_BYTES), NULL, error);

  self->in_turn = length > 0 ? self->in_turn + (gsize) length : 0;
  self->owed += (gsize) MAX (length, 0);
  return length;
}

static gboolean
is_readable (GPollableInputStream *stream)
{
  return g_pollable_input_stream_is_readable (get_base (stream));
}

static GSource *
create_source (GPollableInputStream *stream, GCancellable *cancellable)
{
  g_autoptr (GSource) base = g_pollable_input_stream_create_source (get_base (stream), NULL);

  return g_pollable_source_new_full (stream, base, cancellable);
}

static void
init_pollable (GPollableInputStreamInterface *interface)
{
  interface->read_nonblocking = read_nonblocking;
  interface->is_readable = is_readable;
  interface->create_source = create_source;
}

MtMeter *
mt_meter_new (GInputStream *base, gsize limit)
{
  MtMeter *self =
    g_object_new (MT_TYPE_METER, "base-stream", base, "close-base-stream", FALSE, NULL);

  self->limit = limit;
  return self;
}

void
mt_meter_set_limit (MtMeter *self, gsize limit)
{
  self->limit = limit;
}

void
mt_meter_account (MtMeter *self, gsize size)
{
  self->owed -= MIN (self->owed, size + HEADER_BYTES);
}

static void
mt_meter_class_init (MtMeterClass *klass)
{
}

static void
mt_meter_init (MtMeter *self)
{
}
