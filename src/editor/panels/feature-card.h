/* The sizes, the place and the copies of the feature that is being worked on. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_FEATURE_CARD (mt_feature_card_get_type ())
G_DECLARE_FINAL_TYPE (MtFeatureCard, mt_feature_card, MT, FEATURE_CARD, MtPanel)
