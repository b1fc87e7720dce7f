core_sources += files(
  'assembly-sequence-step.c',
  'assembly-sequence.c',
  'body-trajectory.c',
  'collide-and-slide.c',
  'compliant-move.c',
  'contact-limits.c',
  'monte-carlo.c',
  'sweep-segment.c',
  'swept-volume.c',
  'timeline-check.c',
)
