# Every target installs what it needs. See docs/development.md.
.PHONY: serve web wasm native test lint format bench differential docs record
.NOTPARALLEL:

serve: web
	@scripts/npm.sh run serve

web: wasm
	@scripts/npm.sh run build

wasm:
	@scripts/build.sh wasm

native:
	@scripts/build.sh native stridelab

test: web
	@scripts/build.sh native
	@scripts/test.sh

lint:
	@scripts/lint.sh

format:
	@scripts/format.sh

bench:
	@scripts/bench.sh

differential:
	@scripts/differential.sh $(ARGS)

docs: native
	@scripts/docs.sh

record:
	@scripts/record.sh $(FILES)
