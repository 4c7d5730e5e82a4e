#!/bin/sh
# Builds a release into dist/release. Run it as `make dist`.
#   TARGETS  the systems to build for, such as "linux/amd64 windows/amd64"; by default all six
#   SIGN     a program that signs, in place, the file that it is given: each program before it is packed, each
#            package, the Firefox add-on, and SHA256SUMS. It may pass over a file, or write a signature beside it.
set -eu
cd "$(dirname "$0")/.."
umask 022

release=$(node -p 'require("./dist/extension/manifest.json").version')
if [ "$(bin/plingside --version)" != "plingside version $release" ] || [ "$(node -p 'require("./package.json").version')" != "$release" ]; then
  echo "extension/manifest.json, package.json and host/internal/base/bundle/bundle.go must name one release." >&2
  exit 1
fi
sh scripts/ensure-tool.sh zip zip

out=$PWD/dist/release
stage=$PWD/dist/stage
rm -rf "$out" "$stage"
mkdir -p "$out"

sign() { [ -z "${SIGN:-}" ] || "$SIGN" "$1"; }
checksum() { openssl dgst -sha256 -r "$1" | cut -c1-64; }

for target in ${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}; do
  os=${target%/*} arch=${target#*/}
  name=plingside-$release-$os-$arch
  program=$stage/$name/plingside$(GOOS=$os go env GOEXE)
  echo "Building $name"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags='-s -w' -o "$program" ./host/cmd/plingside
  sign "$program"
  licenses=$stage/$name/THIRD-PARTY-LICENSES.txt
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch node scripts/licenses.mjs >"$licenses"
  cp -R README.md docs dist/pling.js "$stage/$name/"

  if [ "$os" = windows ]; then
    (cd "$stage" && zip -qrX "$out/$name.zip" "$name")
  else
    tar -czf "$out/$name.tar.gz" --owner=0 --group=0 -C "$stage" "$name"
  fi
  if [ "$os" = linux ]; then
    for format in deb rpm; do
      RELEASE=$release ARCH=$arch PROGRAM=$program LICENSES=$licenses \
        .tools/nfpm package --config scripts/packaging/nfpm.yaml --packager $format --target "$out/$name.$format" >/dev/null
      sign "$out/$name.$format"
    done
  fi
  # wixl cannot write a package for Arm, where Windows runs this one.
  if [ "$target" = windows/amd64 ]; then
    sh scripts/ensure-tool.sh wixl wixl
    wixl --arch x64 -D "Release=$release" -D "Program=${program#"$PWD"/}" -D "Licenses=${licenses#"$PWD"/}" \
      -o "$out/$name.msi" scripts/packaging/plingside.wxs
    sign "$out/$name.msi"
  fi
done

macos=$out/plingside-$release-darwin
if [ -f "$macos-amd64.tar.gz" ] && [ -f "$macos-arm64.tar.gz" ]; then
  sed "s/@RELEASE@/$release/; s/@AMD64@/$(checksum "$macos-amd64.tar.gz")/; s/@ARM64@/$(checksum "$macos-arm64.tar.gz")/" \
    scripts/packaging/install-macos.sh >"$out/install-macos.sh"
  chmod +x "$out/install-macos.sh"
fi

(cd dist/extension && zip -qrX "$out/plingside-$release-chromium.zip" .)
(cd dist/extension-firefox && zip -qrX "$out/plingside-$release-firefox.zip" .)
sign "$out/plingside-$release-firefox.zip"

for file in "$out"/*; do echo "$(checksum "$file")  ${file##*/}"; done >"$stage/SHA256SUMS"
mv "$stage/SHA256SUMS" "$out/"
sign "$out/SHA256SUMS"
rm -rf "$stage"
ls -l "$out"
