# goreleaser release --snapshot --clean builds every package into dist/.
# It needs Go, and Node.js for the mcpb tool. See docs/install.md.
version: 2
project_name: coach

before:
  hooks:
    - rm -rf .release/generated
    - go run -trimpath ./.release/manuals .release/generated {{ .Version }} {{ .CommitDate }}
    - .release/notices .release/generated/NOTICES.txt
    # Fetched once here, because the builds below bundle in parallel.
    - .release/mcpb --version

env:
  - CGO_ENABLED=0

builds:
  - goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/coach/coach/cli.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - .release/bundle "{{ .Path }}" {{ .Os }} {{ .Version }} dist/coach_{{ .Version }}_{{ .Os }}_{{ .Arch }}.mcpb

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    wrap_in_directory: true
    builds_info: &unowned { owner: root, group: root, mtime: "{{ .CommitDate }}" }
    files:
      - { src: README.md, info: *unowned }
      - { src: docs, info: *unowned }
      - { src: .release/generated/NOTICES.txt, strip_parent: true, info: *unowned }
      - { src: .release/generated/completions/*, dst: completions, info: *unowned }
      - { src: .release/generated/man/*, dst: man, info: *unowned }

nfpms:
  - formats: [deb]
    maintainer: The coach authors
    section: education
    priority: optional
    description: |-
      Spaced-repetition coach for interviews
      Schedules reviews in a local database and runs practice interviews, from
      the terminal or from an assistant over the Model Context Protocol.
    recommends: [ca-certificates]
    mtime: "{{ .CommitDate }}"
    contents:
      - { src: .release/generated/man/*, dst: /usr/share/man/man1/ }
      - { src: .release/generated/completions/coach.bash, dst: /usr/share/bash-completion/completions/coach }
      - { src: .release/generated/completions/_coach, dst: /usr/share/zsh/vendor-completions/_coach }
      - { src: .release/generated/completions/coach.fish, dst: /usr/share/fish/vendor_completions.d/coach.fish }
      - { src: .release/generated/NOTICES.txt, dst: /usr/share/doc/coach/NOTICES.txt }
      - { src: README.md, dst: /usr/share/doc/coach/README.md }
      - { src: docs, dst: /usr/share/doc/coach/docs, type: tree }

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.mcpb

release:
  extra_files:
    - glob: dist/*.mcpb
