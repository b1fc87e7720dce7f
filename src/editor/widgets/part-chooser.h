/* A drop-down of the parts that another can be centred on or attached to.
 * It emits "chosen" () when the user picks one. */
#pragma once

#include "model/scene.h"

#include <adwaita.h>

#define MT_TYPE_PART_CHOOSER (mt_part_chooser_get_type ())
G_DECLARE_FINAL_TYPE (MtPartChooser, mt_part_chooser, MT, PART_CHOOSER, AdwBin)

/* Lists the parts that @subject does not carry, and shows @chosen. */
void mt_part_chooser_show (MtPartChooser *self, const MtScene *scene, MtPartId subject,
                           MtPartId chosen);

MtPartId mt_part_chooser_get_chosen (MtPartChooser *self);

/* Also its accessible name. */
void mt_part_chooser_set_title (MtPartChooser *self, const char *title);
