# Every target installs what it needs. See docs/development.md.
.PHONY: serve web wasm native
.NOTPARALLEL:

serve: web
	@scripts/npm.sh run serve

web: wasm
	@scripts/npm.sh run build

wasm:
	@scripts/build.sh wasm

native:
	@scripts/build.sh native stridelab
