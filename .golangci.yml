version: "2"
run:
  build-tags: [services]
  tests: true
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    misspell:
      ignore-rules: [quantite] # French, among the words of column names
    # Imports point down the table in docs/architecture.md. The rules are in its order: allow only what stands further down.
    depguard:
      rules:
        unlisted:
          files:
            - "!$test"
            - "!${base-path}/{bench,testdata,cmd,server,query,backup,posting,warehouse,outlet,ingest,cache,cube,view,changelog}/**"
            - "!${base-path}/{currency,txn,catalog,udf,storage,plan,schedule,outbound,secret,usage,pace,progress,guard,sqlerr}/**"
          deny: [{pkg: bourse/, desc: a new package needs a row in docs/architecture.md and a rule in .golangci.yml}]
        cmd:
          <<: &downward
            list-mode: lax
            deny: [{pkg: bourse/, desc: imports point down the table in docs/architecture.md}]
          files: ["${base-path}/cmd/**", "!$test"]
          allow: [bourse/cmd, bourse/server, bourse/query, bourse/backup, bourse/ingest, bourse/txn, bourse/storage, bourse/plan,
                  bourse/outbound, bourse/pace, bourse/sqlerr]
        server:
          <<: *downward
          files: ["${base-path}/server/**", "!$test"]
          allow: [bourse/server, bourse/query, bourse/ingest, bourse/catalog, bourse/storage, bourse/plan, bourse/progress, bourse/guard,
                  bourse/sqlerr]
        query:
          <<: *downward
          files: ["${base-path}/query/**", "!$test"]
          allow: [bourse/query, bourse/backup, bourse/posting, bourse/warehouse, bourse/outlet, bourse/ingest, bourse/cache, bourse/cube,
                  bourse/view, bourse/changelog, bourse/currency, bourse/txn, bourse/catalog, bourse/udf, bourse/storage, bourse/plan,
                  bourse/schedule, bourse/outbound, bourse/secret, bourse/usage, bourse/pace, bourse/progress, bourse/guard, bourse/sqlerr]
        backup:
          <<: *downward
          files: ["${base-path}/backup/**", "!$test"]
          allow: [bourse/backup, bourse/outlet, bourse/txn, bourse/guard]
        posting:
          <<: *downward
          files: ["${base-path}/posting/**", "!$test"]
          allow: [bourse/posting, bourse/catalog, bourse/udf, bourse/storage, bourse/plan, bourse/sqlerr]
        warehouse:
          <<: *downward
          files: ["${base-path}/warehouse/**", "!$test"]
          allow: [bourse/warehouse, bourse/txn, bourse/catalog, bourse/storage, bourse/plan, bourse/sqlerr]
        outlet:
          <<: *downward
          files: ["${base-path}/outlet/**", "!$test"]
          allow: [bourse/outlet, bourse/changelog, bourse/txn, bourse/catalog, bourse/storage, bourse/plan, bourse/outbound, bourse/secret,
                  bourse/guard, bourse/sqlerr]
        ingest:
          <<: *downward
          files: ["${base-path}/ingest/**", "!$test"]
          allow: [bourse/ingest, bourse/view, bourse/changelog, bourse/catalog, bourse/storage, bourse/plan, bourse/outbound, bourse/secret,
                  bourse/pace, bourse/guard, bourse/sqlerr]
        cache:
          <<: *downward
          files: ["${base-path}/cache/**", "!$test"]
          allow: [bourse/cache, bourse/view, bourse/txn, bourse/catalog, bourse/storage, bourse/plan, bourse/guard, bourse/sqlerr]
        cube:
          <<: *downward
          files: ["${base-path}/cube/**", "!$test"]
          allow: [bourse/cube, bourse/view, bourse/catalog, bourse/storage, bourse/plan, bourse/sqlerr]
        view:
          <<: *downward
          files: ["${base-path}/view/**", "!$test"]
          allow: [bourse/view, bourse/currency, bourse/txn, bourse/catalog, bourse/udf, bourse/storage, bourse/plan, bourse/sqlerr]
        changelog:
          <<: *downward
          files: ["${base-path}/changelog/**", "!$test"]
          allow: [bourse/changelog, bourse/txn, bourse/catalog, bourse/storage, bourse/plan, bourse/guard, bourse/sqlerr]
        currency:
          <<: *downward
          files: ["${base-path}/currency/**", "!$test"]
          allow: [bourse/currency, bourse/storage, bourse/plan, bourse/sqlerr]
        txn:
          <<: *downward
          files: ["${base-path}/txn/**", "!$test"]
          allow: [bourse/txn, bourse/catalog, bourse/storage, bourse/plan, bourse/guard, bourse/sqlerr]
        catalog:
          <<: *downward
          files: ["${base-path}/catalog/**", "!$test"]
          allow: [bourse/catalog, bourse/storage, bourse/plan, bourse/sqlerr]
        udf:
          <<: *downward
          files: ["${base-path}/udf/**", "!$test"]
          allow: [bourse/udf, bourse/storage, bourse/plan, bourse/pace, bourse/progress, bourse/guard, bourse/sqlerr]
        storage:
          <<: *downward
          files: ["${base-path}/storage/**", "!$test"]
          allow: [bourse/storage, bourse/plan, bourse/pace, bourse/progress, bourse/guard, bourse/sqlerr]
        plan:
          <<: *downward
          files: ["${base-path}/plan/**", "!$test"]
          allow: [bourse/plan, bourse/sqlerr]
        schedule:
          <<: *downward
          files: ["${base-path}/schedule/**", "!$test"]
          allow: [bourse/schedule, bourse/guard]
        outbound:
          <<: *downward
          files: ["${base-path}/outbound/**", "!$test"]
          allow: [bourse/outbound, bourse/sqlerr]
        secret:
          <<: *downward
          files: ["${base-path}/secret/**", "!$test"]
          allow: [bourse/secret, bourse/sqlerr]
        usage:
          <<: *downward
          files: ["${base-path}/usage/**", "!$test"]
          allow: [bourse/usage, bourse/sqlerr]
        pace:
          <<: *downward
          files: ["${base-path}/pace/**", "!$test"]
          allow: [bourse/pace]
        progress:
          <<: *downward
          files: ["${base-path}/progress/**", "!$test"]
          allow: [bourse/progress]
        guard:
          <<: *downward
          files: ["${base-path}/guard/**", "!$test"]
          allow: [bourse/guard, bourse/sqlerr]
        sqlerr:
          <<: *downward
          files: ["${base-path}/sqlerr/**", "!$test"]
          allow: [bourse/sqlerr]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
