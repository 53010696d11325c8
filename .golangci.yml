version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    depguard: # imports go one way; see "Rooms" in docs/architecture.md
      rules:
        types:
          list-mode: strict
          files: ["**/laureltype/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/laurelrank/laurel/internal/hook
            - github.com/laurelrank/laurel/internal/value/number
        pure:
          files: ["**/internal/rules/*.go", "**/internal/plan/*.go", "!$test"]
          deny:
            - {pkg: "context", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/lane", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/catalog", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/jobs", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/store/", desc: "rules and plans are pure"}
        below-plans:
          files: ["**/internal/rules/*.go", "**/internal/lane/*.go", "**/internal/layout/*.go", "**/internal/ranking/*.go", "**/internal/store/*.go", "**/internal/store/**/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/plan", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/catalog", desc: "it is a room above"}
        below-reads:
          files: ["**/internal/catalog/*.go", "**/internal/people/*.go", "**/internal/plan/*.go", "**/internal/rules/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/view", desc: "it is a room above"}
        below-the-engine:
          files: ["**/internal/rules/*.go", "**/internal/plan/*.go", "**/internal/lane/*.go", "**/internal/layout/*.go", "**/internal/ranking/*.go", "**/internal/catalog/*.go", "**/internal/people/*.go", "**/internal/view/*.go", "**/internal/jobs/*.go", "**/internal/upgrade/*.go", "**/internal/backup/*.go", "**/internal/record/*.go", "**/internal/store/*.go", "**/internal/store/**/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/engine", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/restore", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/check", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/httpapi", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "it is a room above"}
        below-the-root:
          files: ["**/internal/engine/*.go", "**/internal/restore/*.go", "**/internal/check/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/httpapi", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "it is a room above"}
        through-the-front-door:
          files: ["**/internal/httpapi/*.go", "**/internal/httpapi/**/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/engine", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/view", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/catalog", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/plan", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/lane", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/store", desc: "the service uses the public API"}
    forbidigo:
      forbid:
        - {pattern: '^time\.(Now|Since|Until|Sleep)$', msg: "rules and plans are pure: take the time as an argument"}
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - {linters: [forbidigo], path-except: 'internal/(rules|plan)/'}
formatters:
  enable:
    - gofmt
    - goimports
