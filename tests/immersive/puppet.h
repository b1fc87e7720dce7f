/* The strings of the tests' OpenXR runtime, in the file that MORTISE_PUPPET names. All are as
 * OpenXR has them: metres, with y up. support/puppet.py has the same layout. */
#pragma once

#include <fcntl.h>
#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

#define MT_PUPPET_WIDTH 320
#define MT_PUPPET_HEIGHT 280
#define MT_PUPPET_EYE_DISTANCE 0.064

/* Tangents. As in real headsets, each eye sees further outwards and down, and the pixels are not
 * square. */
#define MT_PUPPET_OUTWARDS 0.7
#define MT_PUPPET_INWARDS 0.5
#define MT_PUPPET_DOWN 0.65
#define MT_PUPPET_UP 0.55

typedef enum {
  MT_PUPPET_UNTRACKED,
  MT_PUPPET_CONTROLLER,
  MT_PUPPET_BARE,
} MtPuppetSource;

typedef enum {
  MT_PUPPET_WORN,
  MT_PUPPET_LEFT, /* The wearer quits, in the runtime's own menu. */
  MT_PUPPET_UNPLUGGED,
  MT_PUPPET_FLOORLESS, /* It is worn, but the runtime has no stage space. */
} MtPuppetState;

typedef struct {
  int source; /* MtPuppetSource. */
  int is_closed;
  float at[3];
  float vibration; /* The runtime sets that of each frame. */
} MtPuppetHand;

typedef struct {
  int state; /* MtPuppetState. */
  int undoes;
  int resizes;
  float head[3];
  float pitch; /* Of the head, upwards. */
  MtPuppetHand hands[2];

  /* The runtime sets these for each frame that shows something. The rows go upwards. */
  int n_frames;
  guint8 pictures[2][MT_PUPPET_HEIGHT][MT_PUPPET_WIDTH][4];
} MtPuppet;

static inline volatile MtPuppet *
mt_puppet_map (void)
{
  const int file = open (g_getenv ("MORTISE_PUPPET"), O_RDWR);
  void *puppet = mmap (NULL, sizeof (MtPuppet), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);

  g_assert_true (puppet != MAP_FAILED);
  close (file);
  return puppet;
}
