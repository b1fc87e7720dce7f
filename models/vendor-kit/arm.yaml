# The sizes in which the arm comes.
short:
  upper_arm: !millimeters 300
  forearm: !millimeters 260
long:
  upper_arm: !millimeters 420
  forearm: !millimeters 380
bend: !degrees 120
