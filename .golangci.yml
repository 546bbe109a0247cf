version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      rules:
        data:
          list-mode: lax
          files: ["**/bitmap/**", "**/sample/**", "!$test"]
          allow:
            - github.com/glyphgram/glyphgram/internal
          deny: [{pkg: github.com/glyphgram/glyphgram, desc: imports point down the table in docs/architecture.md}]
        algorithms:
          list-mode: lax
          files: ["**/contour/**", "**/thin/**", "**/quadtree/**", "!$test"]
          allow:
            - github.com/glyphgram/glyphgram/internal
            - github.com/glyphgram/glyphgram/bitmap
          deny: [{pkg: github.com/glyphgram/glyphgram, desc: imports point down the table in docs/architecture.md}]
        infer:
          list-mode: lax
          files: ["**/infer/**", "!$test"]
          allow:
            - github.com/glyphgram/glyphgram/internal
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/infer
          deny: [{pkg: github.com/glyphgram/glyphgram, desc: imports point down the table in docs/architecture.md}]
        extract:
          list-mode: lax
          files: ["**/extract/**", "!$test"]
          allow:
            - github.com/glyphgram/glyphgram/internal
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/contour
            - github.com/glyphgram/glyphgram/thin
            - github.com/glyphgram/glyphgram/quadtree
            - github.com/glyphgram/glyphgram/extract
          deny: [{pkg: github.com/glyphgram/glyphgram, desc: imports point down the table in docs/architecture.md}]
        pipeline:
          list-mode: lax
          files: ["**/pipeline/**", "!$test"]
          allow:
            - github.com/glyphgram/glyphgram/internal
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/pipeline
          deny: [{pkg: github.com/glyphgram/glyphgram, desc: imports point down the table in docs/architecture.md}]
    misspell:
      mode: restricted
  exclusions:
    generated: lax
    presets: [std-error-handling]
    rules:
      # avo's instructions are meant to read as assembly.
      - {linters: [revive], text: dot-imports, source: mmcloughlin/avo}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
