# `make help` lists the chores. Only `make test` and `make stress` need nothing but Go.

GOLANGCI  := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
BENCHSTAT := golang.org/x/perf/cmd/benchstat@v0.0.0-20260908200009-22c9c6c9d4da
ENGINE    := ./spatial ./ecs ./systems ./bench ./scene
SAME      := -run 'TestHashesAreTheSameOnEveryPlatform' ./bench
BASE      ?= HEAD~1
BENCH     ?= Step/pile
COUNT     ?= 6

.PHONY: help stress test race platforms lint generate record bench peer validate dist
.SHELLFLAGS := -ec

help: ## list the chores
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

stress: ## step 100,000 discs and time them
	go run ./cmd/stress

test: ## run the tests
	go test ./...

race: ## run the concurrent code under the race detector (needs a C compiler)
	go test -race ./internal/engine/pool ./internal/engine/grid ./internal/engine/query ./internal/engine/solver/schedule
	go test -race -run 'Pool|Worker|Panic|Goroutine|Concurren|Parallel' ./systems
	go test -race -run 'TestHashIsTheSameForAnyWorkersAndKernel/(stir|net)' ./bench
	go run -race ./cmd/stress -workload mixed -bodies 9000 -steps 40 -workers 2

platforms: ## check for the same bits on other platforms (needs qemu-aarch64 and node)
	GOAMD64=v3 go test $(SAME)
	go test -tags purego $(SAME)
	GOARCH=arm64 go test -exec qemu-aarch64 -run 'TestHashesAreTheSameOnEveryPlatform|TestEverySetGivesTheBitsOfPlainGo|Scan' ./bench ./internal/engine/kernel
	env -i PATH="$$PATH" HOME="$$HOME" GOCACHE="$$(go env GOCACHE)" GOMODCACHE="$$(go env GOMODCACHE)" GOFLAGS="$$(go env GOFLAGS)" \
		GOOS=js GOARCH=wasm go test -exec "$$(go env GOROOT)/lib/wasm/go_js_wasm_exec" $(SAME)
	@# A fused multiply-add rounds once, and so gives other bits than processors without one.
	listing=$$(GOARCH=arm64 go build -gcflags='github.com/scree2d/scree/...=-S' $(ENGINE) 2>&1); \
		echo "$$listing" | grep -q FMULD; ! echo "$$listing" | grep -E '\sFN?M(ADD|SUB)[SD]\s'

lint: ## run the linters and type checkers (needs npm)
	test -z "$$(gofmt -l $$(git ls-files '*.go'))"
	go vet ./...
	go vet -tags formulas ./internal/engine/kernel
	go -C bench/peer vet ./...
	GOBIN="$(CURDIR)/bin" go install $(GOLANGCI)
	bin/golangci-lint run ./...
	cd bench/peer && ../../bin/golangci-lint run ./...
	npm --prefix internal/command/viewer ci --no-audit --no-fund
	npm --prefix internal/command/viewer run lint
	npm --prefix internal/command/viewer run types

generate: ## compile the kernels from their formulas
	go generate ./internal/engine/kernel

record: ## record the state hashes anew, after a change that is meant to alter trajectories
	go test $(SAME) -update

bench: ## compare this tree with a commit: make bench BASE=HEAD~1 BENCH=Step/pile COUNT=6
	dir=$$(mktemp -d); trap 'rm -rf "$$dir"' EXIT; mkdir "$$dir/tree"; \
	git archive '$(BASE)' | tar -x -C "$$dir/tree"; \
	go -C "$$dir/tree" test -c -o "$$dir/old.test" ./bench; go test -c -o "$$dir/new.test" ./bench; \
	for round in $$(seq $(COUNT)); do for side in old new; do \
		"$$dir/$$side.test" -test.run '^$$' -test.bench '$(BENCH)' >> "$$dir/$$side"; \
	done; done; \
	go run $(BENCHSTAT) "old=$$dir/old" "new=$$dir/new"

peer: ## race the plain Go kernels against ByteArena's Go port of Box2D
	go -C bench/peer run .

validate: ## reproduce published physics
	go run ./cmd/scree validate

dist: ## build the archives for Linux, macOS and Windows in dist/
	go run ./internal/generate/dist
