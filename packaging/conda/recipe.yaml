# The conda package, for rattler-build. On conda-forge, the source would be the address and checksum of a release.
context:
  version: 0.1.0
  llvm: "22.1"
  # scripts/package names the folder in which it has built Weft, so that all packages hold the files that were tested.
  built: ${{ env.get("WEFT_BUILT", default="") }}

package:
  name: weft
  version: ${{ version }}

source:
  - if: not built
    then:
      path: ../..

build:
  number: 0
  skip: not linux
  dynamic_linking:
    # Of files that are built already, only the example needs a library of the environment.
    binary_relocation:
      - ${{ "libexec/**" if built else "**" }}
    missing_dso_allowlist:
      - if: built
        then: "*"
  script:
    - if: not built
      then:
        - cmake -G Ninja -B build $CMAKE_ARGS -DBUILD_TESTING=OFF -DWEFT_LLVM_ROOT=$PREFIX -DWEFT_CLANG_ROOT=$BUILD_PREFIX
        - cmake --build build --parallel $CPU_COUNT --target installed
    - for component in driver notices registration; do
      cmake --install "${{ built or 'build' }}" --prefix $PREFIX --component $component --strip; done
    - mkdir licenses
    - cp -r $PREFIX/share/doc/weft-opencl-icd/{LICENSE,copyright,notices} licenses

requirements:
  build:
    - cmake
    - if: not built
      then:
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
        - help2man
        - lld ${{ llvm }}.*
        - ninja
        - python
  host:
    - if: not built
      then:
        - clangdev ${{ llvm }}.*
        - clhpp
        - libegl-devel
        - libgl-devel
        - libglx-devel
        - llvmdev ${{ llvm }}.*
        - ocl-icd
        - opencl-headers
        - spirv-headers
        - tbb-devel
        - xorg-xorgproto
        - zlib
        - zstd-static
  run:
    - ocl-icd
    - if: built
      then:
        - __glibc >=2.28
        - libgcc
        - libstdcxx
  # These are linked statically, or give only headers.
  ignore_run_exports:
    from_package: [clangdev, libegl-devel, libgl-devel, libglx-devel, llvmdev, zlib, zstd-static]

tests:
  - script:
      - weft-run
      - clinfo --list | grep Weft
      - ldd $PREFIX/lib/libweft.so | grep -F "libstdc++.so.6 => $PREFIX/"
    requirements:
      run: [clinfo]

about:
  summary: An OpenCL driver for CPUs
  description: Weft runs OpenCL applications on the processor's cores and vector units.
  license: Apache-2.0
  # Weft's own licence, and those of the libraries that are linked into it.
  license_file: licenses/
