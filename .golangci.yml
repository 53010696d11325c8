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
          files: ["**/internal/core/rules/*.go", "**/internal/core/plan/*.go", "!$test"]
          deny:
            - {pkg: "context", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/lane", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/catalog", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/jobs", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/store/", desc: "rules and plans are pure"}
        below-plans:
          files: ["**/internal/core/rules/*.go", "**/internal/core/lane/*.go", "**/internal/core/layout/*.go", "**/internal/core/ranking/*.go", "**/internal/store/*.go", "**/internal/store/**/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/plan", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/catalog", desc: "it is a room above"}
        below-reads:
          files: ["**/internal/core/catalog/*.go", "**/internal/core/people/*.go", "**/internal/core/plan/*.go", "**/internal/core/rules/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/view", desc: "it is a room above"}
        below-the-engine:
          files: ["**/internal/core/rules/*.go", "**/internal/core/plan/*.go", "**/internal/core/lane/*.go", "**/internal/core/layout/*.go", "**/internal/core/ranking/*.go", "**/internal/core/catalog/*.go", "**/internal/core/people/*.go", "**/internal/core/view/*.go", "**/internal/core/jobs/*.go", "**/internal/upkeep/upgrade/*.go", "**/internal/upkeep/backup/*.go", "**/internal/upkeep/record/*.go", "**/internal/store/*.go", "**/internal/store/**/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/engine", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep/restore", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep/check", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/server/httpapi", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "it is a room above"}
        below-the-root:
          files: ["**/internal/core/engine/*.go", "**/internal/upkeep/restore/*.go", "**/internal/upkeep/check/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/server/httpapi", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "it is a room above"}
        through-the-front-door:
          files: ["**/internal/server/httpapi/*.go", "**/internal/server/httpapi/**/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/engine", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/view", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/catalog", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/plan", desc: "the service uses the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/lane", desc: "the service uses the public API"}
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
      - {linters: [forbidigo], path-except: 'internal/core/(rules|plan)/'}
formatters:
  enable:
    - gofmt
    - goimports
