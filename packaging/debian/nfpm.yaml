# scripts/dist sets the variables.
name: airjudge
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: education
priority: optional
maintainer: The airjudge project <airjudge@users.noreply.github.com>
license: Apache-2.0
description: |
  grading backend for programming problems
  It takes answers or a program, gives a verdict, and says why a submission is wrong.
depends:
  - postgresql (>= 15)
  - redis-server | valkey-server
  - adduser
  - ca-certificates
recommends: [g++, python3]
suggests: [default-jdk-headless, nodejs, golang-go, rustc]
contents:
  - { src: "${BUILT}/airjudge", dst: /usr/bin/airjudge, expand: true, file_info: { mode: 0755 } }
  # They hold the engines, and the sandbox hides only /usr/bin/airjudge* from submissions.
  - { src: "${BUILT}/api", dst: /usr/bin/airjudge-api, expand: true, file_info: { mode: 0755 } }
  - { src: "${BUILT}/worker", dst: /usr/bin/airjudge-worker, expand: true, file_info: { mode: 0755 } }
  - { src: packaging/debian/create-database, dst: /usr/lib/airjudge/create-database, file_info: { mode: 0755 } }
  - { src: packaging/debian/apparmor-profile, dst: /usr/lib/airjudge/apparmor-profile, file_info: { mode: 0644 } }
  - { src: packaging/debian/load-apparmor-profile, dst: /usr/lib/airjudge/load-apparmor-profile, file_info: { mode: 0755 } }
  - { src: packaging/debian/*.service, dst: /lib/systemd/system/, file_info: { mode: 0644 } }
  - { src: packaging/debian/airjudge.env, dst: /etc/airjudge/airjudge.env, type: config|noreplace, file_info: { mode: 0600 } }
  - { src: LICENSE, dst: /usr/share/doc/airjudge/copyright, file_info: { mode: 0644 } }
  - { src: README.md, dst: /usr/share/doc/airjudge/README.md, file_info: { mode: 0644 } }
  - { src: docs, dst: /usr/share/doc/airjudge/docs, type: tree }
scripts:
  postinstall: packaging/debian/postinst
  preremove: packaging/debian/prerm
  postremove: packaging/debian/postrm
