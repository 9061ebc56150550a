#!/bin/sh
# Rebuilds Demo.app, Pods and bin from src. Needs clang-19, lld-19, llvm-19 and python3.
set -eu
cd "$(dirname "$0")"
obj=$(mktemp -d)
trap 'rm -r "$obj"' EXIT
rm -rf Demo.app Pods bin
core=Demo.app/Frameworks/Core.framework/Core
analytics=Demo.app/Frameworks/Analytics.framework/Analytics
mkdir -p Pods bin "${core%/*}" "${analytics%/*}"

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
link Demo.app/Demo demo -fixup_chains $core $analytics

link bin/plugin.bundle plugin -bundle -undefined dynamic_lookup
link bin/lookup.bundle client -bundle -undefined dynamic_lookup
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

compile views views.m
compile swiftload swiftload.m
compile merging merging.m
compile stub stub.s -x assembler-with-cpp
library bin/views.dylib views -undefined dynamic_lookup
library bin/stub.dylib stub -fixup_chains -undefined dynamic_lookup
cp "$obj/swiftload.o" "$obj/merging.o" bin

compile future weak.m -DNEWER
compile weak weak.m
link "$obj/Core" future -dylib -install_name @rpath/Core.framework/Core
library bin/weak-classic.dylib weak -no_fixup_chains "$obj/Core"
library bin/weak-chained.dylib weak -fixup_chains "$obj/Core"

compile start alpha.m -DCLASS
library bin/init-classic.dylib start -no_fixup_chains $core
library bin/init-stripped.dylib start -fixup_chains
llvm-strip-19 -x bin/init-stripped.dylib
compile bitcode beta.m -flto
cp "$obj/bitcode.o" bin

# A universal library with embedded bitcode in one member, and a thin one in GNU's format.
for arch in x86_64 arm64; do
	compile Alpha alpha.m -DCLASS -fembed-bitcode
	compile NSString+Alpha alpha.m -DCATEGORY
	compile Alpha+Debug alpha.m -DDEBUGGING
	compile tables alpha.m
	(cd "$obj" && llvm-ar-19 --format=darwin rcD $arch.a NSString+Alpha.o Alpha.o Alpha+Debug.o tables.o)
	compile stub-$arch stub.s -x assembler-with-cpp
	compile shapes-$arch shapes.m
done
llvm-lipo-19 -create "$obj/x86_64.a" "$obj/arm64.a" -output Pods/libAlpha.a
llvm-lipo-19 -create "$obj"/stub-*.o -output bin/stub.o
cp "$obj/shapes-x86_64.o" bin/intel.o
compile BetaWithALongName beta.m
llvm-ar-19 --format=gnu rcD Pods/libBeta.a "$obj/BetaWithALongName.o"

python3 -c 'import plistlib, sys
sys.stdout.buffer.write(plistlib.dumps(plistlib.loads(sys.stdin.buffer.read()), fmt=plistlib.FMT_BINARY))
' <src/Info.plist >bin/Info.plist

arch=x86_64
compile intel shapes.m
library bin/intel.dylib intel -no_fixup_chains
llvm-lipo-19 -create bin/intel.dylib bin/classic.dylib -output bin/universal.dylib

clang-19 -target arm64_32-apple-watchos7 -c src/plain.c -o "$obj/watch.o"
ld64.lld-19 -arch arm64_32 -platform_version watchos 7 7 -dylib "$obj/watch.o" -o bin/32bit.dylib
