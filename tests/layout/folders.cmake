# The folders of each part of the tree, in order. A file may include its own folder, those before it, and the parts that
# its own part uses. So no two folders include each other. `weft` stands for include/weft, `.` for the files
# outside a part's folders, and `*` for any other folders, which nothing includes.
set(parts include protocol kernels-builtin compiler runtime src icd launcher benchmarks examples)

set(include_folders weft)
set(include_uses weft)

set(protocol_folders .)
set(protocol_uses weft)

set(kernels-builtin_folders . math image group *)
set(kernels-builtin_uses weft)

set(compiler_folders
  ir builtins services portable frontend spirv requests builtin_packer
  target analysis kernel lowering checks regions planning rewrites loops widening peepholes abi debugging pipeline main)
set(compiler_uses weft clang)

set(runtime_folders
  base process trace checks objects device commands memory image compilation debugging code variants parameters
  kernel_checks services launch program command_buffer)
set(runtime_uses weft)

set(src_folders entry memory shared_memory features image kernel program command_buffer platform opengl *)
set(src_uses weft runtime)

set(icd_folders .)
set(icd_uses weft runtime src)

set(launcher_folders .)
set(launcher_uses weft)

set(benchmarks_folders harness *)
set(benchmarks_uses weft runtime)

set(examples_folders .)
set(examples_uses weft)
