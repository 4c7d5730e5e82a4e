# Every target does its own set-up. It needs Go, Node.js and make.
BIN := bin/plingside$(shell go env GOEXE)
NODE_BIN := node_modules/.bin
GOLANGCI := .tools/golangci-lint
NFPM := .tools/nfpm

.PHONY: build web demo test lint eval check-webmcp fuzz stress bench generate browser clean

build: web
	rm -rf host/internal/bundle/built/*
	cp -R dist/extension dist/extension-firefox host/internal/bundle/built/
	CGO_ENABLED=0 go build -trimpath -o $(BIN) ./host/cmd/plingside

web: node_modules/.package-lock.json
	node runtime/build.mjs
	node examples/build.mjs
	node extension/build.mjs
	node extension/firefox.mjs

demo: build browser
	$(BIN) demo

test: build browser firefox lint
	go test -race ./...
	$(NODE_BIN)/vitest run

lint: node_modules/.package-lock.json $(GOLANGCI)
	node protocol/generate.mjs --check
	$(NODE_BIN)/biome ci --error-on-warnings
	for project in $$(git ls-files '*tsconfig.json'); do $(NODE_BIN)/tsc -p $$project --noEmit || exit 1; done
	$(GOLANGCI) run

.PHONY: bench-runtime test-package
bench-runtime: node_modules/.package-lock.json browser
	node runtime/build.mjs
	node tests/bench/runtime.mjs

# Apart from `test`, as it needs the npm registry and takes minutes.
test-package: node_modules/.package-lock.json browser
	node tests/package/check.mjs

.PHONY: bench-inspector test-collector
bench-inspector: build browser
	$(NODE_BIN)/esbuild tests/bench/inspector.ts --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile=dist/bench-inspector.mjs
	node dist/bench-inspector.mjs

test-collector: build browser
	go build -C tests/collector -o "$(CURDIR)/.tools/collector" .
	$(NODE_BIN)/vitest run --config tests/collector/vitest.config.ts

eval: build browser
	$(NODE_BIN)/esbuild tests/eval/run.js --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile=dist/eval.mjs
	node dist/eval.mjs $(ARGS)

check-webmcp: build browser
	$(NODE_BIN)/esbuild tests/pages/check-suites.js --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile=dist/check-webmcp.mjs
	node dist/check-webmcp.mjs "$(SUITES)"

stress: build browser
	$(NODE_BIN)/esbuild tests/stress/run.js --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile=dist/stress.mjs
	node dist/stress.mjs $(ARGS)

bench: build browser
	npm install --prefix .tools/bench --ignore-scripts --no-audit --no-fund @playwright/mcp@0.0.86 chrome-devtools-mcp@1.13.0 gpt-tokenizer@4.1.2
	$(NODE_BIN)/esbuild tests/bench/run.js --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile=dist/bench.mjs
	node dist/bench.mjs

fuzz:
	sh scripts/fuzz.sh

generate: node_modules/.package-lock.json
	node protocol/generate.mjs

browser:
	@sh scripts/ensure-browser.sh

# TARGETS and SIGN are described in scripts/dist.sh.
.PHONY: dist test-release firefox
dist: build $(NFPM)
	sh scripts/dist.sh

# Apart from `test`, as it takes minutes. It needs Linux, and root or sudo.
test-release: browser
	@sh scripts/ensure-tool.sh iproute2 ip
	$(MAKE) dist TARGETS=linux/$(shell go env GOARCH)
	$(NODE_BIN)/vitest run --config tests/release/vitest.config.ts outside
	sh tests/release/private-machine.sh $(NODE_BIN)/vitest run --config tests/release/vitest.config.ts fleet

firefox:
	@sh scripts/ensure-tool.sh firefox-esr firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

$(GOLANGCI):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(NFPM):
	GOBIN="$(CURDIR)/.tools" go install github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.45.2

clean:
	rm -rf bin dist host/internal/bundle/built/* examples/built/*
