# What is built here must run on any x86-64 with SSE3, which conda-forge's libraries need. QEMU traps each instruction
# that its model lacks. A program that an emulated one starts runs natively, so tests/compiler/target/emulated.cl
# emulates weftc.
set(sse3 qemu64,-lahf-lm)
set(sse3_suites execution images programs services)

# QEMU 7.2 gets some gathers wrong, and Weft makes none for Broadwell. It also faults on the lanes that a masked load
# leaves out, which the execution suite puts next to unmapped pages.
set(avx2 Broadwell-noTSX,check=off)
set(avx2_suites images programs services)

foreach(model sse3 avx2)
  foreach(suite IN LISTS ${model}_suites)
    weft_add_driver_test(${model}-${suite} NEEDING qemu-x86_64
      qemu-x86_64 -cpu ${${model}} $<TARGET_FILE:test-${suite}>)
  endforeach()
endforeach()
