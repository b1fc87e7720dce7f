/* Translated names that several panels show. */
#pragma once

#include "model/joint.h"

const char *mt_words_joint_type (MtJointType type);
