#!/bin/sh
# Makes dist/hanoi-VERSION-ARCH-linux.tar.gz, whose binary is static and so runs on a machine with nothing installed.
set -eu
cd "$(dirname "$0")/.."

# Naming the target keeps these flags away from build scripts and macros, which cannot be static.
target=$(rustc --print host-tuple)
RUSTFLAGS="-C target-feature=+crt-static --remap-path-prefix=$HOME=~" \
    cargo build --release --locked --target "$target"
binary="${CARGO_TARGET_DIR:-target}/$target/release/hanoi"

if ldd "$binary" 2>&1 | grep -q '=>'; then
    echo "error: $binary is not statically linked" >&2
    exit 1
fi
"$binary" -c 'path Jewish Jamaican'
"$binary" check --strict

name="hanoi-$("$binary" --version | cut -d ' ' -f 2)-$(uname -m)-linux"
folder="dist/$name"
rm -rf "$folder"
mkdir -p "$folder/completions"
cp -R "$binary" README.md CHANGELOG.md LICENSE docs lessons "$folder"
"$binary" man > "$folder/hanoi.1"
for shell in bash zsh fish; do
    "$binary" completions "$shell" > "$folder/completions/hanoi.$shell"
done
tar -C dist -czf "$folder.tar.gz" "$name"
rm -r "$folder"
echo "Wrote $folder.tar.gz"
