# What checks the scripts. clang-format and clang-tidy come with the toolchain.
channels: [conda-forge, nodefaults]
dependencies:
  - mypy
  - ruff=0.16
  - shellcheck
