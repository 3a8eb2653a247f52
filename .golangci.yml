version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      # The import graph of docs/architecture.md. Tests may reach further, to set up real parts.
      rules:
        sm2:
          list-mode: lax
          files: ["${base-path}/sm2/**", "!$test"]
          deny:
            - { pkg: github.com/coach/coach, desc: sm2 is pure }
        cadence:
          list-mode: lax
          files: ["${base-path}/cadence/**", "!$test"]
          allow: [github.com/coach/coach/cadence]
          deny:
            - { pkg: github.com/coach/coach, desc: the cadence client stands alone }
        store:
          list-mode: lax
          files: ["${base-path}/store/**", "!$test"]
          allow:
            - github.com/coach/coach/sm2
            - github.com/coach/coach/store
            - github.com/coach/coach/prep/item
            - github.com/coach/coach/prep/planner
            - github.com/coach/coach/prep/text
          deny:
            - { pkg: github.com/coach/coach, desc: store imports only the types that it stores }
        prep:
          list-mode: lax
          files: ["${base-path}/prep/**", "!${base-path}/prep/interview/relay/**", "!$test"]
          deny:
            - { pkg: github.com/coach/coach/cadence, desc: only prep/interview/relay talks to cadence }
        front-ends:
          list-mode: lax
          files: ["${base-path}/prep/**", "!$test"]
          deny:
            - { pkg: github.com/coach/coach/cli, desc: use cases know no front end }
            - { pkg: github.com/coach/coach/mcpserver, desc: use cases know no front end }
        mcpserver:
          list-mode: lax
          files: ["${base-path}/mcpserver/**", "!$test"]
          allow: [github.com/coach/coach/prep, github.com/coach/coach/mcpserver]
          deny:
            - { pkg: github.com/coach/coach, desc: mcpserver reaches everything through prep }
    misspell:
      ignore-rules: [behavioural]
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
