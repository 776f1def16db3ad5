weft_add_test(out-of-memory)

set(prefix __libc_)
if(WEFT_SANITIZE MATCHES address)
  set(prefix __interceptor_)
  target_link_options(test-out-of-memory PRIVATE -fno-sanitize-link-c++-runtime)  # So that `new` calls malloc.
endif()
set_source_files_properties(shortage.cpp PROPERTIES
  COMPILE_DEFINITIONS WEFT_REAL_PREFIX="${prefix}" COMPILE_OPTIONS -fno-sanitize=all SKIP_PRECOMPILE_HEADERS ON)
