# CPack runs this on the staged files, to add what Debian's policy asks of a package and a plain install does not need.

set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
get_filename_component(packaging ${CMAKE_CURRENT_LIST_DIR}/../packaging ABSOLUTE)

file(COPY ${packaging}/changelog DESTINATION ${usr}/share/doc/ortholap)
file(GLOB man_pages ${usr}/share/man/man1/*.1)
execute_process(COMMAND gzip -9 --no-name ${usr}/share/doc/ortholap/changelog ${man_pages} COMMAND_ERROR_IS_FATAL ANY)

file(MAKE_DIRECTORY ${usr}/games ${usr}/share/lintian/overrides)
file(CREATE_LINK ../bin/ortholap ${usr}/games/ortholap SYMBOLIC)
file(COPY_FILE ${packaging}/lintian-overrides ${usr}/share/lintian/overrides/ortholap)

# Whatever the builder's umask was.
execute_process(COMMAND chmod -R u=rwX,go=rX ${usr} COMMAND_ERROR_IS_FATAL ANY)
