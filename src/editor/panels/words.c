#include "editor/panels/words.h"

#include "base/error.h"

const char *
mt_words_joint_type (MtJointType type)
{
  const char *const words[] = {
    [MT_JOINT_FIXED] = _ ("Fixed"),
    [MT_JOINT_REVOLUTE] = _ ("Revolute"),
    [MT_JOINT_CONTINUOUS] = _ ("Continuous"),
    [MT_JOINT_PRISMATIC] = _ ("Prismatic"),
  };

  return words[type];
}
