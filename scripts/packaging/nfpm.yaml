# The .deb and the .rpm. They hold the program, which registers itself, and its parts' licences.
name: plingside
version: ${RELEASE}
arch: ${ARCH}
section: web
maintainer: Plingside maintainers
description: |
  Host of the Plingside browser extension
  A side-panel assistant that operates a page only through the actions that it declares.
contents:
  - { dst: /opt/plingside, type: dir }
  - { dst: /opt/plingside/bin, type: dir }
  - { src: "${PROGRAM}", dst: /opt/plingside/bin/plingside, expand: true, file_info: { mode: 0755 } }
  - { src: /opt/plingside/bin/plingside, dst: /usr/bin/plingside, type: symlink, file_info: { mode: 0777 } }
  - {
      src: "${LICENSES}",
      dst: /usr/share/doc/plingside/THIRD-PARTY-LICENSES.txt,
      expand: true,
      file_info: { mode: 0644 },
    }
scripts:
  postinstall: scripts/packaging/postinstall.sh
  preremove: scripts/packaging/preremove.sh
