# What builds Weft and its tests. The versions that are pinned decide which systems the packages run on.
channels: [conda-forge, nodefaults]
dependencies:
  # The compiler, which weftc also links
  - clangdev=22.1
  - compiler-rt=22.1
  - lld=22.1
  - llvmdev=22.1
  - zlib
  - zstd-static
  # The C library that the packages need, and the C++ library that they carry
  - gcc_impl_linux-64=14
  - libstdcxx-devel_linux-64=14
  - sysroot_linux-64=2.28
  # Later builds of oneTBB need a newer C++ library than GCC 8's
  - tbb-devel=2021.5.0
  # Headers
  - clhpp
  - libegl-devel
  - libgl-devel
  - libglx-devel
  - ocl-icd
  - opencl-headers
  - spirv-headers
  - xorg-xorgproto
  # Build tools
  - ccache
  - cmake
  - help2man
  - ninja
  - patchelf>=0.18
  - python=3.12
  # Tests
  - clinfo
  - gmock
  - libvulkan-headers
  - libvulkan-loader
  - lit=22.1
  - mpfr
  - openmpi=4
  - spirv-tools
