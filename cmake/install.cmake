# What `cmake --install` copies, and the Debian package that `cpack -G DEB` makes of it.
include(GNUInstallDirs)
install(TARGETS gpubrief)
install(FILES packaging/gpubrief.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/gpubrief.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME gpubrief)
# The program reads none of these. They keep the checkout's layout, so that the links between them hold.
install(FILES README.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY docs templates charts TYPE DOC)
install(DIRECTORY inputs/examples inputs/catalog DESTINATION ${CMAKE_INSTALL_DOCDIR}/inputs PATTERN output EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "The gpubrief project")
set(CPACK_PACKAGE_DESCRIPTION
  "gpubrief reads benchmark logs, spec sheets, quotes, usage and bills, and writes\na PDF and a live workbook in which every figure traces to a line of\nan input.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-lato, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS poppler-utils)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk")
include(CPack)
