/* The guests in one room: what each is told, and what becomes of what each says. But for
 * mt_company_open (), it serves the host's thread. */
#pragma once

#include "share/door.h"
#include "share/loop-thread.h"
#include "share/room.h"

typedef struct MtCompany MtCompany;

/* What the rooms of a lab have in common. */
typedef struct {
  char *path; /* Absolute. */
  MtStock *stock;
  MtLabRunFunc run;
  MtLoopThread *thread;
  gsize uploaded;
  guint n_guests;
  guint last_number;
} MtLabCommons;

/* Opens the room of that @group; see exercise/record.h. @like is as in MtRoomOptions. */
MtCompany *mt_company_open (MtLabCommons *lab, guint group, const MtScene *like,
                            MtWarnings *warnings, GError **error);

/* First this, which ends the room's thread; and once the host's has run all that was posted to it,
 * the other. */
void mt_company_stop (MtCompany *company);
void mt_company_free (MtCompany *company);

MtRoom *mt_company_get_room (const MtCompany *company);

/* Takes @entry. */
void mt_company_admit (MtCompany *company, MtEntry entry);

/* For once a second. It sends away those whose invitation @keys lack and, unless the lab @is_open
 * to the network, those who have come by that. */
void mt_company_check (MtCompany *company, const MtKeys *keys, gboolean is_open);
