weft_add_test(entry-points)
add_test(NAME untested-entry-points COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/find_untested.py)
