# BENCH is a regular expression that picks the benchmarks to run.
BENCH ?= .

.PHONY: build test lint generate bench install clean

build:
	go build -o bin/ ./cmd/...

test:
	go test ./...

lint:
	.ci/run format vet staticcheck tidy

generate:
	cd bitboard/asmgen && go generate ./...

# One package at a time, so that benchmarks do not compete for cores.
bench:
	go test -p 1 -run '^$$' -bench '$(BENCH)' ./...

install:
	go install ./cmd/...

clean:
	rm -rf bin
