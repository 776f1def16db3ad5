# The flags come from `weftc --help`, and the other sections from weftc.h2m.
find_program(WEFT_HELP2MAN help2man REQUIRED)
set(sections ${CMAKE_CURRENT_SOURCE_DIR}/weftc.h2m)
set(compiler $<TARGET_FILE:weftc>)
if(WEFT_NATIVE_BUILD)
  set(compiler ${WEFT_NATIVE_BUILD}/bin/weftc)
endif()
add_custom_command(OUTPUT weftc.1.gz DEPENDS weftc ${sections} COMMENT "Writing weftc's manual page" VERBATIM
  COMMAND ${WEFT_HELP2MAN} --no-info --source=Weft --include=${sections} --output=weftc.1 ${compiler}
  COMMAND gzip --force --no-name --best weftc.1)
