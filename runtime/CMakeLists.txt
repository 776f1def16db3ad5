weft_sources(sources .)
add_library(weft-runtime OBJECT ${sources})
target_link_libraries(weft-runtime
  PUBLIC weft-shared
  PRIVATE weft-protocol weft-tbb LLVMJITLink LLVMTargetParser LLVMSupport)

# TBB hands its tasks from thread to thread inside its library, which ThreadSanitizer does not see into. So the one file
# that has TBB's templates is left out as well. No other file relies on that order.
if(WEFT_SANITIZE MATCHES thread)
  set_source_files_properties(device/crew_tasks.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread SKIP_PRECOMPILE_HEADERS ON)
endif()
