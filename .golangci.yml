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
        # A rule for each row of the table in docs/architecture.md. Tools may import anything.
        command:
          list-mode: lax
          files:
            - "${config-path}/cmd/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram$
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/cmd/
            - github.com/glyphgram/glyphgram/pipeline
            - github.com/glyphgram/glyphgram/layout$
            - github.com/glyphgram/glyphgram/extract$
            - github.com/glyphgram/glyphgram/extract/ink$
            - github.com/glyphgram/glyphgram/infer$
            - github.com/glyphgram/glyphgram/contour
            - github.com/glyphgram/glyphgram/thin
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
          deny:
            - &upwards {pkg: github.com/glyphgram/glyphgram, desc: imports point down the table in docs/architecture.md}
        root:
          list-mode: lax
          files:
            - "${config-path}/*.go"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/contour
            - github.com/glyphgram/glyphgram/thin
            - github.com/glyphgram/glyphgram/quadtree
            - github.com/glyphgram/glyphgram/pipeline
            - github.com/glyphgram/glyphgram/layout
            - github.com/glyphgram/glyphgram/extract
            - github.com/glyphgram/glyphgram/infer
          deny:
            - *upwards
            - {pkg: github.com/spf13, desc: it knows no flags}
            - {pkg: golang.org/x/term, desc: it knows no terminals}
        pipeline:
          list-mode: lax
          files:
            - "${config-path}/pipeline/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/pipeline
          deny:
            - *upwards
        layout:
          list-mode: lax
          files:
            - "${config-path}/layout/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/contour
            - github.com/glyphgram/glyphgram/thin
            - github.com/glyphgram/glyphgram/quadtree
            - github.com/glyphgram/glyphgram/layout
            - github.com/glyphgram/glyphgram/extract
          deny:
            - *upwards
            - &files {pkg: os, desc: it knows no files}
        extract:
          list-mode: lax
          files:
            - "${config-path}/extract/**"
            - "!${config-path}/extract/ink/maxprocs.go"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/contour
            - github.com/glyphgram/glyphgram/thin
            - github.com/glyphgram/glyphgram/quadtree
            - github.com/glyphgram/glyphgram/extract
          deny:
            - *upwards
            - *files
        infer:
          list-mode: lax
          files:
            - "${config-path}/infer/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/sample
            - github.com/glyphgram/glyphgram/infer
          deny:
            - *upwards
            - *files
            - {pkg: image, desc: it knows no pixels}
        algorithms:
          list-mode: lax
          files:
            - "${config-path}/{contour,thin,quadtree}/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/bitmap
            - github.com/glyphgram/glyphgram/sample
          deny:
            - *upwards
            - *files
        decoders:
          list-mode: lax
          files:
            - "${config-path}/internal/{imagefile,nist,raster}/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
            - github.com/glyphgram/glyphgram/bitmap
          deny:
            - *upwards
        data:
          list-mode: lax
          files:
            - "${config-path}/{bitmap,sample}/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
          deny:
            - *upwards
        leaves:
          list-mode: lax
          files:
            - "${config-path}/internal/**"
            - "!${config-path}/internal/{imagefile,nist,raster}/**"
            - "!${config-path}/internal/{mnist,pen,plaintree,testset}/**"
            - "!$test"
          allow:
            - github.com/glyphgram/glyphgram/internal/
          deny:
            - *upwards
        below-decoders:
          list-mode: lax
          files:
            - "${config-path}/{layout,extract,infer,contour,thin,quadtree,bitmap,sample,internal}/**"
            - "!${config-path}/internal/{imagefile,nist,raster}/**"
            - "!${config-path}/internal/{mnist,pen,plaintree,testset}/**"
            - "!$test"
          deny:
            - {pkg: github.com/glyphgram/glyphgram/internal/imagefile, desc: it knows no files}
            - {pkg: github.com/glyphgram/glyphgram/internal/nist, desc: it knows no files}
            - {pkg: github.com/glyphgram/glyphgram/internal/raster, desc: it knows no files}
        product:
          list-mode: lax
          files:
            - "${config-path}/**"
            - "!${config-path}/tools/**"
            - "!${config-path}/internal/{mnist,pen,plaintree,testset}/**"
            - "!$test"
          deny:
            - {pkg: github.com/glyphgram/glyphgram/internal/mnist, desc: only tests and tools use it}
            - {pkg: github.com/glyphgram/glyphgram/internal/pen, desc: only tests and tools use it}
            - {pkg: github.com/glyphgram/glyphgram/internal/plaintree, desc: only tests and tools use it}
            - {pkg: github.com/glyphgram/glyphgram/internal/testset, desc: only tests and tools use it}
        not-in-the-table:
          list-mode: lax
          files:
            - "${config-path}/*/**"
            - "!${config-path}/{tools,cmd,pipeline,layout,extract,infer,contour,thin,quadtree,bitmap,sample,internal}/**"
            - "!$test"
          deny:
            - *upwards
    misspell:
      mode: restricted
  exclusions:
    generated: lax
    presets: [std-error-handling]
    rules:
      # The instructions of avo and simd are meant to read as assembly.
      - {linters: [revive, staticcheck], text: dot.imports, source: mmcloughlin/avo|kernelgen/simd}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
