# What `cmake --install` and the Debian package hold. Programs find the data from their own place, so a prefix can move.

set(programs ortholap ortholap-course ortholap-lap ortholap-prefetch)

install(TARGETS ${programs})
install(FILES calendars.json cars.json courses.json loggers.json sources.json teams.json DESTINATION ${CMAKE_INSTALL_DATADIR}/ortholap)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES packaging/local.ortholap.ortholap.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/ortholap.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/ortholap.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

foreach(program IN LISTS programs)
  # Each program writes its own man page, so the page cannot fall behind the options.
  add_custom_command(OUTPUT ${program}.1 COMMAND ${program} --man-page > ${program}.1 DEPENDS ${program})
  list(APPEND man_pages ${PROJECT_BINARY_DIR}/${program}.1)
  install(FILES packaging/ortholap.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
    RENAME ${program})
endforeach()
add_custom_target(programs ALL DEPENDS ${man_pages})
install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian_layout.cmake)
set(CPACK_PACKAGE_CONTACT "Ortholap maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, fonts-roboto-unhinted, fonts-dejavu-core, fonts-droid-fallback, fonts-noto-core, fonts-nanum")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Drive real racing circuits, or anywhere on Earth, on aerial photos that turn\nunder the car. Metres, km/h and lap times are true.")
include(CPack)
