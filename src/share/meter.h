/* A stream that fails once it has given more than its reader has accounted for.
 *
 * libsoup limits a frame, but not a message of many frames, nor the pings that it answers; and it
 * reads on for as long as there is data, so that one fast sender would stop the host's loop. */
#pragma once

#include <gio/gio.h>

#define MT_TYPE_METER (mt_meter_get_type ())
G_DECLARE_FINAL_TYPE (MtMeter, mt_meter, MT, METER, GFilterInputStream)

/* @base is pollable. */
MtMeter *mt_meter_new (GInputStream *base, gsize limit);

void mt_meter_set_limit (MtMeter *self, gsize limit);

/* A message of that size has been taken. */
void mt_meter_account (MtMeter *self, gsize size);
