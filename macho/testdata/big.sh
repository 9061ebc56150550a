#!/bin/sh
# Builds the inputs of BenchmarkConflicts in the given folder. The big ones
# have 20,000 classes, 4,000 categories and 400,000 methods, and the small
# ones a tenth of that. The static libraries have 20,000 and 2,000 members.
# Needs clang-19, lld-19, llvm-19 and python3.
set -eu
src=$(cd "$(dirname "$0")/src" && pwd)
mkdir -p "$1"
cd "$1"

# One part is 2,000 classes of 18 methods and 400 categories of 10. Half of the
# selectors are common to all classes, and each category replaces one method.
for part in 0 1 2 3 4 5 6 7 8 9; do
	awk -v first=$((part * 2000)) 'BEGIN {
		print "#import \"system.h\""
		for (c = first; c < first + 2000; c++) {
			printf "@interface Class%d : %s\n@end\n", c, (c % 4 ? "Class" (c - 1) : "NSObject")
			printf "@implementation Class%d\n", c
			print (c % 100 ? "+ (void)shared {}" : "+ (void)load {}")
			for (m = 0; m < 9; m++) printf "- (void)common%d {}\n", m
			for (m = 0; m < 8; m++) printf "- (void)own%d_%d {}\n", c, m
			print "@end"
			if (c % 5) continue
			printf "@implementation Class%d (Extra%d)\n- (void)common0 {}\n", c, c
			for (m = 0; m < 9; m++) printf "- (void)extra%d_%d {}\n", c, m
			print "@end"
		}
	}' | clang-19 -target arm64-apple-macos13 -w -I "$src" -x objective-c -c - -o "part$part.o"
done

link() { ld64.lld-19 -arch arm64 -platform_version macos 13 13 -dylib "$src/system.tbd" "$@"; }
link -no_fixup_chains part0.o -o small-classic.dylib
link -fixup_chains -objc_relative_method_lists part0.o -o small-chained.dylib
link -no_fixup_chains part?.o -o big-classic.dylib
link -fixup_chains -objc_relative_method_lists part?.o -o big-chained.dylib
rm part?.o

# A member is a class of 18 methods, and every fifth also has a category. Two are
# compiled, and the others are copies with other numbers in their names.
for kind in plain extended; do
	awk -v kind=$kind 'BEGIN {
		print "#import \"system.h\"\n@interface Class_NNNNN : NSObject\n@end\n@implementation Class_NNNNN\n+ (void)shared {}"
		for (m = 0; m < 9; m++) printf "- (void)common%d {}\n", m
		for (m = 0; m < 8; m++) printf "- (void)own_NNNNN_%d {}\n", m
		print "@end"
		if (kind == "plain") exit
		print "@implementation Class_NNNNN (Extra_NNNNN)\n- (void)common0 {}"
		for (m = 0; m < 9; m++) printf "- (void)extra_NNNNN_%d {}\n", m
		print "@end"
	}' | clang-19 -target arm64-apple-macos13 -w -I "$src" -x objective-c -c - -o $kind.o
done
mkdir members
python3 -c '
for i in range(20000):
    with open("plain.o" if i % 5 else "extended.o", "rb") as model, open("members/%05d.o" % i, "wb") as copy:
        copy.write(model.read().replace(b"NNNNN", b"%05d" % i))
'
rm -f small-static.a big-static.a
llvm-ar-19 --format=darwin qcD small-static.a members/0[01]*.o
llvm-ar-19 --format=darwin qcD big-static.a members/*.o
rm -r members plain.o extended.o
