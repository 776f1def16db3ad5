find_package(TBB REQUIRED CONFIG)

weft_sources(sources .)
add_library(weft-runtime OBJECT ${sources})
target_link_libraries(weft-runtime
  PUBLIC weft-shared
  PRIVATE weft-protocol TBB::tbb LLVMJITLink LLVMTargetParser LLVMSupport)
