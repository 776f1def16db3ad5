weft_add_driver_test(weft-run python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_weft_run.py $<TARGET_FILE:weft-run>)
