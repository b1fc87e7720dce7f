#include "model/property-table.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tolerance.h"
#include "model/scene.h"

#define OF_ASSEMBLY(member)                                                                        \
  .owner = MT_OWNER_ASSEMBLY, .offset = G_STRUCT_OFFSET (MtSettings, member)
#define OF_PART(member) .owner = MT_OWNER_PART, .offset = G_STRUCT_OFFSET (MtPart, member)
#define OF_JOINT(member) .owner = MT_OWNER_JOINT, .offset = G_STRUCT_OFFSET (MtJoint, member)
#define OF_SHAPE(member) .owner = MT_OWNER_SHAPE, .offset = G_STRUCT_OFFSET (MtShape, member)

#define ANY_SIZE .range = { -MT_MAX_MAGNITUDE, MT_MAX_MAGNITUDE }
#define NOT_NEGATIVE .range = { 0, MT_MAX_MAGNITUDE }

const MtProperty mt_properties[] = {
  {
    .name = "threshold",
    .label = N_ ("Threshold"),
    .help = N_ ("Parts with a smaller gap are near"),
    OF_ASSEMBLY (threshold),
    .unit = "mm",
    .usual = MT_DEFAULT_THRESHOLD,
    NOT_NEGATIVE,
    .has_own_widget = TRUE,
  },
  {
    .name = "floor",
    .label = N_ ("Floor"),
    .help = N_ ("The height of the floor"),
    OF_ASSEMBLY (floor),
    .flag = G_STRUCT_OFFSET (MtSettings, has_floor),
    .unit = "mm",
    ANY_SIZE,
    .has_own_widget = TRUE,
  },
  {
    .name = "colour",
    .label = N_ ("Colour"),
    .help = N_ ("In place of the colours of its files"),
    OF_PART (colour),
    .type = MT_PROPERTY_COLOUR,
    .has_own_widget = TRUE,
  },
  {
    .name = "friction",
    .label = N_ ("Friction"),
    .help = N_ ("By default 1; of two parts', the smaller holds"),
    OF_PART (friction),
    .flag = G_STRUCT_OFFSET (MtPart, has_friction),
    .usual = MT_DEFAULT_FRICTION,
    .range = { 0, 100 },
    .has_own_widget = TRUE,
  },
  {
    .name = "force",
    .label = N_ ("Force"),
    .help = N_ ("Newtons on its centre of mass, in a simulation"),
    OF_PART (force),
    .type = MT_PROPERTY_VECTOR,
    .unit = "N",
    ANY_SIZE,
    .has_own_widget = TRUE,
  },
  {
    .name = "rank",
    .label = N_ ("Rank"),
    .help = N_ ("Of two parts that are mated, the one with the higher rank moves"),
    OF_PART (rank),
    .flag = G_STRUCT_OFFSET (MtPart, has_rank),
    .type = MT_PROPERTY_COUNT,
    .range = { 0, MT_MAX_RANK },
    .has_own_widget = TRUE,
  },
  {
    .name = "effort",
    .label = N_ ("Effort"),
    .help = N_ ("The greatest torque in N·m or force in N; 0 for unknown"),
    OF_JOINT (effort),
    .unit = "N·m",
    .sliding_unit = "N",
    NOT_NEGATIVE,
  },
  {
    .name = "speed",
    .label = N_ ("Speed"),
    .help = N_ ("The velocity limit, in °/s or mm/s; 0 for unknown"),
    OF_JOINT (speed),
    .unit = "°/s",
    .sliding_unit = "mm/s",
    .is_joint_speed = TRUE,
    NOT_NEGATIVE,
  },
  {
    .name = "damping",
    .label = N_ ("Damping"),
    .help = N_ ("In N·m·s/rad or N·s/m"),
    OF_JOINT (damping),
    .unit = "N·m·s/rad",
    .sliding_unit = "N·s/m",
    NOT_NEGATIVE,
  },
  {
    .name = "friction",
    .label = N_ ("Friction"),
    .help = N_ ("The torque in N·m or force in N that it takes to move it"),
    OF_JOINT (friction),
    .unit = "N·m",
    .sliding_unit = "N",
    NOT_NEGATIVE,
  },
  {
    .name = "control",
    .label = N_ ("Control"),
    .help = N_ ("The actuator's kind of command in MJCF; by default position"),
    OF_JOINT (control),
    .type = MT_PROPERTY_CHOICE,
    .choices = (const char *const[]){ "position", "velocity", "effort", "none", NULL },
    .choice_labels =
      (const char *const[]){ N_ ("Position"), N_ ("Velocity"), N_ ("Effort"), N_ ("No motor") },
  },
  {
    .name = "for",
    .label = N_ ("Used for"),
    .help = N_ ("Whether it is seen, collides, or both"),
    OF_SHAPE (use),
    .type = MT_PROPERTY_CHOICE,
    .choices = mt_shape_use_names,
    .choice_labels = (const char *const[]){ N_ ("Looks and collisions"), N_ ("Looks only"),
                                            N_ ("Collisions only") },
  },
  {
    .name = "colour",
    .label = N_ ("Colour"),
    .help = N_ ("In place of the colours of its files"),
    OF_SHAPE (colour),
    .type = MT_PROPERTY_COLOUR,
    .has_own_widget = TRUE,
  },
  { 0 },
};
