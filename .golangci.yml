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
            - github.com/laurelrank/laurel/internal/value/number
        values:
          files: ["**/internal/value/**", "!$test"]
          deny:
            - {pkg: "context", desc: "a value is pure, and knows no board"}
            - {pkg: "github.com/laurelrank/laurel/internal/core", desc: "a value is pure, and knows no board"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep", desc: "a value is pure, and knows no board"}
            - {pkg: "github.com/laurelrank/laurel/internal/files", desc: "a value is pure, and knows no board"}
            - {pkg: "github.com/laurelrank/laurel/internal/server", desc: "a value is pure, and knows no board"}
            - {pkg: "github.com/laurelrank/laurel/internal/store/", desc: "a value is pure, and knows no board"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "a value is pure, and knows no board"}
        stores:
          files: ["**/internal/store/**", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core", desc: "a store knows only bytes"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep", desc: "a store knows only bytes"}
            - {pkg: "github.com/laurelrank/laurel/internal/files", desc: "a store knows only bytes"}
            - {pkg: "github.com/laurelrank/laurel/internal/server", desc: "a store knows only bytes"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "a store knows only bytes"}
        core:
          list-mode: lax
          files: ["**/internal/core/**", "!$test"]
          allow:
            - github.com/laurelrank/laurel/internal/files/spill # only sorts bytes on disk
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/files", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/server", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep/restore", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep/check", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep/migrate", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "it is a room above"}
        upkeep:
          files: ["**/internal/upkeep/**", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/files", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/server", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel$", desc: "it is a room above"}
        files:
          files: ["**/internal/files/**", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/server", desc: "it is a room above"}
        through-the-front-door:
          files: ["**/internal/server/**", "**/internal/files/**", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/engine", desc: "use the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/view", desc: "use the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/catalog", desc: "use the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/plan", desc: "use the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/lane", desc: "use the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep", desc: "use the public API"}
            - {pkg: "github.com/laurelrank/laurel/internal/store", desc: "use the public API"}
        tests-only:
          files: ["!**/internal/testing/**", "!**/e2e/**", "!**/bench/**", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/testing", desc: "it is for tests"}
        # The order within the core.
        pure:
          files: ["**/internal/core/rules/*.go", "**/internal/core/plan/*.go", "!$test"]
          deny:
            - {pkg: "context", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/lane", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/catalog", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/jobs", desc: "rules and plans are pure"}
            - {pkg: "github.com/laurelrank/laurel/internal/store/", desc: "rules and plans are pure"}
        below-plans:
          files: ["**/internal/core/rules/*.go", "**/internal/core/lane/*.go", "**/internal/core/layout/*.go", "**/internal/core/ranking/*.go", "**/internal/core/jobs/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/plan", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/core/catalog", desc: "it is a room above"}
        below-reads:
          files: ["**/internal/core/catalog/*.go", "**/internal/core/people/*.go", "**/internal/core/plan/*.go", "**/internal/core/rules/*.go", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/view", desc: "it is a room above"}
        below-the-engine:
          files: ["**/internal/core/**", "!**/internal/core/engine/**", "!$test"]
          deny:
            - {pkg: "github.com/laurelrank/laurel/internal/core/engine", desc: "it is a room above"}
            - {pkg: "github.com/laurelrank/laurel/internal/upkeep", desc: "it is a room above"}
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
