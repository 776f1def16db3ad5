weft_sources(sources .)
weft_add_test(threads LIBRARIES LLVMSupport
  SOURCES ${sources} ${PROJECT_SOURCE_DIR}/runtime/device/crews.cpp ${PROJECT_SOURCE_DIR}/runtime/device/loop_shares.cpp)
