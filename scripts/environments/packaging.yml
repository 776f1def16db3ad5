# What makes the RPM, the conda package and the wheel.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - rattler-build
  - rpm-tools
  - wheel
