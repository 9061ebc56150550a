#!/bin/sh
# Rebuilds Demo.app and bin from src. Needs clang-19, lld-19, llvm-19 and python3.
set -eu
cd "$(dirname "$0")"
obj=$(mktemp -d)
trap 'rm -r "$obj"' EXIT
rm -rf Demo.app bin
core=Demo.app/Frameworks/Core.framework/Core
analytics=Demo.app/Frameworks/Analytics.framework/Analytics
mkdir -p bin "${core%/*}" "${analytics%/*}"

arch=arm64
compile() {
	name=$1 source=$2
	shift 2
	clang-19 -target "$arch-apple-macos13" -w -Os -c "src/$source" -o "$obj/$name.o" "$@"
}
link() {
	out=$1 name=$2
	shift 2
	ld64.lld-19 -arch "$arch" -platform_version macos 13 13 -no_adhoc_codesign -no_data_const \
		-o "$out" "$obj/$name.o" "$@" src/system.tbd
}
library() { link "$@" -dylib -install_name "@rpath/${1##*Frameworks/}"; }

for name in core analytics demo plugin client order shapes; do compile $name $name.m; done
compile plain plain.c
compile kit swift.s -x assembler-with-cpp -DKIT
compile ui swift.s -x assembler-with-cpp

library $core core -fixup_chains -objc_relative_method_lists -objc_category_merging
library $analytics analytics -no_fixup_chains $core
link Demo.app/Demo demo -fixup_chains $analytics $core

link bin/plugin.bundle plugin -bundle -undefined dynamic_lookup
library bin/plain.dylib plain
library bin/umbrella.dylib plain -reexport_library $analytics -rpath @loader_path/../Demo.app/Frameworks
library bin/client.dylib client bin/umbrella.dylib
library bin/order.dylib order -no_fixup_chains
library bin/kit.dylib kit -fixup_chains
library bin/ui.dylib ui -fixup_chains bin/kit.dylib

library bin/classic.dylib shapes -no_fixup_chains -no_objc_relative_method_lists
library bin/chained.dylib shapes -fixup_chains -no_objc_relative_method_lists
library bin/relative.dylib shapes -no_fixup_chains -objc_relative_method_lists
library bin/stripped.dylib shapes -fixup_chains -objc_relative_method_lists
llvm-strip-19 bin/stripped.dylib
library bin/flat.dylib shapes -fixup_chains -flat_namespace
cp "$obj/shapes.o" bin/object.o
llvm-ar-19 --format=darwin rcD bin/static.a bin/object.o

python3 -c 'import plistlib, sys
sys.stdout.buffer.write(plistlib.dumps(plistlib.loads(sys.stdin.buffer.read()), fmt=plistlib.FMT_BINARY))
' <src/Info.plist >bin/Info.plist

arch=x86_64
compile intel shapes.m
library bin/intel.dylib intel -no_fixup_chains
llvm-lipo-19 -create bin/intel.dylib bin/classic.dylib -output bin/universal.dylib

clang-19 -target arm64_32-apple-watchos7 -c src/plain.c -o "$obj/watch.o"
ld64.lld-19 -arch arm64_32 -platform_version watchos 7 7 -dylib "$obj/watch.o" -o bin/32bit.dylib
