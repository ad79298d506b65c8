PREFIX ?= /usr/local
BOURSE_HBASE ?= 127.0.0.1:2181
BOURSE_KAFKA ?= 127.0.0.1:9092
MYSQLD ?= mysqld
FUZZTIME ?= 10s
DIST = bourse-$(shell go env GOOS)-$(shell go env GOARCH)
BUNDLE = server/web/bundle

# ./... leaves out testdata, so the packages in it are named one by one. enginetest is a module of its own.
directories = $(sort $(dir $(1)))
ALL_PACKAGES = ./... $(call directories,$(shell find ./testdata -name '*.go' -not -path './testdata/enginetest/*'))
SERVICE_PACKAGES = $(call directories,$(shell grep -rl --include='*_test.go' '^//go:build services' .))

.PHONY: build test fuzz lint lint-portal portal-vendor install dist demo bench trading-day services services-stop test-services release-check enginetest clean

build:
	go build -o bin/bourse ./cmd/bourse

# RACE=1 uses the race detector, but not on RACE_EXEMPT: it adds many minutes to their simulations and large inputs.
RACE_EXEMPT ?= $(addprefix bourse/,udf udf/option view query/syntax testdata/profiling testdata/suggest)
test:
ifdef RACE
	GORACE=atexit_sleep_ms=0 go test -race -timeout 60m $(filter-out $(RACE_EXEMPT),$(shell go list $(ALL_PACKAGES)))
	$(if $(RACE_EXEMPT),go test -timeout 20m $(RACE_EXEMPT))
else
	go test -timeout 20m $(ALL_PACKAGES)
endif

# Runs each fuzz target whose name matches FUZZ, for FUZZTIME. `make test` runs only their seeds.
fuzz:
	grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z0-9]*' . | grep ':func .*$(FUZZ)' | while IFS=': ' read -r file _ target; do \
		echo "$$file $$target"; \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 300x "$$(dirname "$$file")" || exit; \
	done

lint:
	golangci-lint run $(ALL_PACKAGES)
	go vet -tags services $(ALL_PACKAGES)

# These two need Node.js. Building Bourse does not, as the bundles are committed.
lint-portal: $(BUNDLE)/node_modules
	cd $(BUNDLE) && npx tsc

portal-vendor: $(BUNDLE)/node_modules
	cd $(BUNDLE) && node bundle.js

$(BUNDLE)/node_modules: $(BUNDLE)/package-lock.json
	cd $(BUNDLE) && npm ci --ignore-scripts

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/bourse "$(DESTDIR)$(PREFIX)/bin/bourse"

dist:
	rm -rf dist/$(DIST)
	go build -trimpath -ldflags '-s -w' -o dist/$(DIST)/bourse ./cmd/bourse
	cp -R LICENSE README.md docs dist/$(DIST)
	mkdir -p dist/$(DIST)/catalog/ontology && cp catalog/ontology/hfo.yaml dist/$(DIST)/catalog/ontology
	cp server/web/portal/assets/vendor/LICENSES.txt dist/$(DIST)/PORTAL-LICENSES.txt
	cp storage/duck/LICENSES.txt dist/$(DIST)/DUCKDB-LICENSES.txt
	{ echo "go $$(go env GOROOT)"; go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/bourse; } | \
		sort -u | while read -r module dir; do \
		find "$$dir/" -maxdepth 1 -type f \( -name 'LICENSE*' -o -name 'NOTICE*' -o -name 'COPYING*' \) \
			-exec printf '\n==== %s\n\n' "$$module" \; -exec cat {} \; || exit; \
	done > dist/$(DIST)/GO-LICENSES.txt
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST)

demo: build
	bin/bourse demo

bench:
	go run ./bench

# Needs `make services`. DAY_FLAGS=-help lists the flags.
trading-day:
	go run ./bench trading-day $(DAY_FLAGS)

services:
	testdata/services/run start

services-stop:
	testdata/services/run stop

# Needs `make services`, and MySQL 8.4 at BOURSE_MYSQLD (.ci/run installs it). `make test` has run TestSQL and TestDocs.
test-services:
	BOURSE_HBASE=$(BOURSE_HBASE) BOURSE_KAFKA=$(BOURSE_KAFKA) \
		go test $(if $(RACE),-race) -tags services -count 1 -timeout 20m -skip '^Test(SQL|Docs)$$' $(SERVICE_PACKAGES)

# Tries today's code on a data directory filled by the binary of the commit FROM.
FROM ?= HEAD
release-check:
	rm -rf bin/earlier && mkdir -p bin/earlier/.source
	git archive "$(FROM)" | tar -x -C bin/earlier/.source
	go build -C bin/earlier/.source -buildvcs=false -o ../bourse ./cmd/bourse
	rm -rf bin/earlier/.source
	go test ./cmd/bourse -count 1 -v -run TestReleaseOpensWhatAnEarlierOneFilled -earlier "$(CURDIR)/bin/earlier/bourse"

# MYSQLD is the server program of MySQL 8.4.
enginetest: build
	go run -C testdata/enginetest -tags gms_pure_go . -bourse "$(CURDIR)/bin/bourse" -mysqld "$(MYSQLD)" $(ENGINETEST_FLAGS)

clean:
	rm -rf bin dist
