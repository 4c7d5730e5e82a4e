# Every target does its own set-up. It needs Go, Node.js and make.
BIN := bin/plingside$(shell go env GOEXE)
NODE_BIN := node_modules/.bin
PACKAGES := node_modules/.package-lock.json
LIBRARIES := tests/truth/node_modules/.package-lock.json
GOLANGCI := .tools/golangci-lint
NFPM := .tools/nfpm

# Runs a script that uses the tests' TypeScript helpers, which Node.js 20 cannot import.
run = $(NODE_BIN)/esbuild $(1) --bundle --platform=node --format=esm --packages=external --log-level=warning \
	--outfile=dist/$@.mjs && node dist/$@.mjs

.PHONY: build demo test lint generate dist clean browser firefox postgres peers
.PHONY: eval bench bench-gateway stress-gateway bench-runtime bench-inspector stress truth fuzz check-webmcp check-openapi test-package test-release test-collector test-token-endpoints test-packs

build: $(PACKAGES)
	node runtime/build.mjs
	node examples/build.mjs
	node extension/build.mjs
	node extension/firefox.mjs
	node in-page/build.mjs
	rm -rf host/internal/base/bundle/built/*
	cp -R dist/extension dist/extension-firefox dist/in-page host/internal/base/bundle/built/
	CGO_ENABLED=0 go build -trimpath -o $(BIN) ./host/cmd/plingside

demo: build browser
	$(BIN) demo

test: build browser firefox postgres lint $(LIBRARIES)
	GORACE=atexit_sleep_ms=0 go test -race ./...
	$(NODE_BIN)/vitest run

# The Go linter is given the flags of the build, so that it compiles no package a second time.
lint: $(PACKAGES) $(GOLANGCI)
	node protocol/generate.mjs --check
	$(NODE_BIN)/biome ci --error-on-warnings
	for project in $$(git ls-files '*tsconfig.json'); do $(NODE_BIN)/tsc -p $$project --noEmit || exit 1; done
	CGO_ENABLED=0 GOFLAGS="$$(go env GOFLAGS) -trimpath" $(GOLANGCI) run

generate: $(PACKAGES)
	node protocol/generate.mjs

# TARGETS and SIGN are described in scripts/dist.sh.
dist: build $(NFPM)
	sh scripts/dist.sh

clean:
	rm -rf bin dist host/internal/base/bundle/built/* examples/built/*

# Measurements, and checks that take minutes. docs/architecture.md lists them.

eval: build browser $(LIBRARIES)
	$(call run,tests/eval/run.js) $(ARGS)

bench: build browser peers
	$(call run,tests/bench/run.js)

bench-gateway: build browser peers postgres
	ulimit -n 16384; $(call run,tests/bench/gateway/run.js) $(ARGS)

bench-runtime: $(PACKAGES) browser
	node runtime/build.mjs
	$(call run,tests/bench/runtime.mjs)

bench-inspector: build browser
	$(call run,tests/bench/inspector.ts)

stress: build browser
	$(call run,tests/stress/run.js) $(ARGS)

stress-gateway: build browser postgres
	@sh scripts/ensure-tool.sh nginx nginx /usr/sbin/nginx
	$(call run,tests/stress/gateway/run.js) $(ARGS)

truth: build browser $(LIBRARIES)
	$(call run,tests/truth/run.js) $(ARGS)

fuzz:
	sh scripts/fuzz.sh

check-webmcp: build browser
	$(call run,tests/pages/check-suites.js) "$(SUITES)"

check-openapi: $(PACKAGES)
	npm install --prefix .tools/openapi --ignore-scripts --no-audit --no-fund ajv@8.17.1
	$(call run,tests/openapi/check.js) "$(SPEC)"

test-package: $(PACKAGES) browser
	$(call run,tests/package/check.mjs)

# It needs Linux, and root or sudo.
test-release: browser
	@sh scripts/ensure-tool.sh iproute2 ip
	$(MAKE) dist TARGETS=linux/$(shell go env GOARCH)
	$(NODE_BIN)/vitest run --config tests/release/vitest.config.ts outside
	sh tests/release/private-machine.sh $(NODE_BIN)/vitest run --config tests/release/vitest.config.ts fleet

test-collector: build browser
	go build -C tests/collector -o "$(CURDIR)/.tools/collector" .
	$(NODE_BIN)/vitest run --config tests/collector/vitest.config.ts

# It needs Python 3.
test-token-endpoints: build
	$(call run,tests/token-endpoints/check.js)

# It needs Debian or Ubuntu, and Python 3.
test-packs: build browser peers
	@sh scripts/ensure-tool.sh "redmine redmine-sqlite" /usr/share/redmine/bin/rails
	@sh scripts/ensure-tool.sh "php-cli php-cgi dokuwiki" /usr/share/dokuwiki/bin/indexer.php
	@for tool in thin sqlite3; do sh scripts/ensure-tool.sh $$tool $$tool || exit 1; done
	$(call run,tests/packs/run.js) $(ARGS)

# Set-up.

browser:
	@sh scripts/ensure-browser.sh

firefox:
	@sh scripts/ensure-tool.sh firefox-esr firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox

peers:
	npm install --prefix .tools/bench --ignore-scripts --no-audit --no-fund @playwright/mcp@0.0.86 chrome-devtools-mcp@1.13.0 page-agent@1.12.4 gpt-tokenizer@4.1.2

postgres:
	@sh scripts/test-postgres.sh installed 2>/dev/null || sh scripts/ensure-tool.sh postgresql initdb

$(PACKAGES): package-lock.json
	npm ci --ignore-scripts

$(LIBRARIES): tests/truth/package-lock.json
	npm ci --prefix tests/truth --ignore-scripts

$(GOLANGCI):
	sh scripts/install-linter.sh

$(NFPM):
	GOBIN="$(CURDIR)/.tools" go install github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.45.2
