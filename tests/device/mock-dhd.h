/* A stand-in for Force Dimension's library. Its state is the file that MORTISE_MOCK_ARM names, so
 * that a test in any process can move the arm and see its force. */
#pragma once

/* In the library's own frame and units. */
typedef struct {
  double position[3];
  double turn; /* About z. */
  double is_pressed;
  double is_stalled; /* Reading the position waits. */
  double is_gone;

  double wrench[6];
  double is_on;
} MtMockArm;
